// Puts a gold cube on top of each pillar that has the property "hour".
import { createInterface } from "node:readline";

const input = createInterface({ input: process.stdin });
const answers = input[Symbol.asyncIterator]();

async function send(command) {
  console.log(JSON.stringify(command));
  const answer = JSON.parse((await answers.next()).value);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

for (const pillar of (await send({ do: "find", query: "hour=" })).nodes) {
  const [x, , z] = pillar.position;
  const { hit } = await send({ do: "ray", origin: [x, 100, z] });
  const { node } = await send({ do: "place", model: "cube", position: hit.point, scale: [0.3, 0.3, 0.3] });
  await send({ do: "set", nodes: [node], field: "tint", value: "#ffc83c" });
}
process.exit();
