var seen = {}
var shoot = func(scene, prefix, names):
    for name in names:
        scene.get_node(name).make_current()
        for frame in 3: await RenderingServer.frame_post_draw
        root.get_texture().get_image().save_png("FOLDER/godot-%s-%s.png" % [prefix, name])
await shoot.call(level, "gallery", ["hall", "corner"])
RenderingServer.render_loop_enabled = false

var walker = CharacterBody3D.new()
var shape = CollisionShape3D.new()
shape.shape = CapsuleShape3D.new()
shape.shape.radius = 0.3
shape.position.y = 1
walker.add_child(shape)
root.add_child(walker)
walker.global_position = level.get_node("spawn").global_position
var trigger = level.get_node("trigger")
trigger.body_entered.connect(func(body): if body == walker: seen.entered = trigger.get_node(trigger.get_meta("opens")).name)
for step in 120:
    if seen.has("entered"): break
    walker.velocity = Vector3(0, -3, -4)
    walker.move_and_slide()
    await physics_frame
seen.walker = numbers(walker.global_position)
seen.caption = level.get_node("picture").get_meta("caption")

var rat = level.get_node("rat")
seen.classes = [level.get_node("spawn"), trigger, rat, level.get_node("hills/body/shape").shape].map(func(each): return each.get_class())
seen.rat = numbers(rat.global_position)
seen.hitPoints = rat.get_meta("hit_points")
seen.ground = numbers(ray(Vector3(107, 50, 5), Vector3(107, -50, 5)).position)
var lanterns = level.find_children("*lantern*", "", false)
seen.prefabs = lanterns.map(func(each): return each.scene_file_path)
seen.energies = lanterns.map(func(each): return each.get_node("glow").light_energy)

var cells = level.get_node("wood").find_children("*", "MultiMeshInstance3D")
seen.cells = cells.size()
seen.trees = 0
seen.solidTrees = 0
for cell in cells:
    for i in cell.multimesh.instance_count:
        var foot = cell.global_transform * cell.multimesh.get_instance_transform(i).origin
        seen.trees += 1
        seen.solidTrees += int(abs(foot.y) < 0.01 and not ray(foot + Vector3(0, 5, 0), foot + Vector3(0, 0.3, 0)).is_empty())
seen.clips = level.get_node("dancer/AnimationPlayer").get_animation_list().size()

level.free()
var yard = load("res://yard.tscn").instantiate()
root.add_child(yard)
RenderingServer.render_loop_enabled = true
await shoot.call(yard, "yard", ["path", "air"])
return seen
