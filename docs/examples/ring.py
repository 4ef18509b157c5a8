"""Stands a ring of pillars on the ground, and puts a light over each fourth."""

import json
import math
import sys


def send(do, **arguments):
    print(json.dumps({"do": do, **arguments}), flush=True)
    answer = json.loads(sys.stdin.readline())
    if "error" in answer:
        sys.exit(answer["error"])
    return answer


send("place", model="ground", name="floor", scale=[2, 1, 2])
ring = send("group", nodes=[], name="ring")["node"]
for i in range(12):
    x, z = 6 * math.sin(i * math.tau / 12), 6 * math.cos(i * math.tau / 12)
    pillar = send("place", model="cylinder", position=[x, 0, z], scale=[0.6, 3, 0.6], parent=ring)
    send("set", nodes=[pillar["node"]], field="properties.hour", value=i)
    if i % 4 == 0:
        send("add-light", position=[x, 4, z])
