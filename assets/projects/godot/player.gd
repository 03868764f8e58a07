extends "res://ik.gd"
## Plays motion.json on model.glb with the modifiers that ik.gd sets up. Headless, it prints each frame and quits.

var motion: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://motion.json"))
var rig: Skeleton3D
var clips: AnimationPlayer
var influences: Dictionary[SkeletonModifier3D, float] = {}
var lines := ImmediateMesh.new()
var headless := DisplayServer.get_name() == "headless"
var same_start := "--same-start" in OS.get_cmdline_user_args()
var rig_at_rest: Transform3D
var to_world: Transform3D
var frame := -1
var waiting := false


func _ready() -> void:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_buffer(FileAccess.get_file_as_bytes("res://model.glb"), "", state)
	# The importer resamples a clip. Doing so finely keeps the file's own keys.
	var keys_a_second: float = motion.keys_a_second
	var model: Node3D = document.generate_scene(state, keys_a_second, false, false)
	model.scale *= motion.scale
	add_child(model)
	for player: AnimationPlayer in model.find_children("*", "AnimationPlayer", false, false):
		clips = player
		clips.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		clips.assigned_animation = clips.get_animation_list()[0]

	rig = set_up_ik()
	rig.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_MANUAL
	rig_at_rest = rig.transform
	rig.skeleton_updated.connect(read_pose)
	for modifier: SkeletonModifier3D in rig.find_children("*", "SkeletonModifier3D", false, false):
		influences[modifier] = modifier.influence
		modifier.active = false
	if not headless:
		Engine.max_fps = ceili(motion.rate)
		add_view()


func _process(_delta: float) -> void:
	frame += 1
	if headless and frame == motion.frames.size():
		get_tree().quit()
		return
	var now: Dictionary = motion.frames[frame % motion.frames.size()]
	$Target.position = Vector3(now.target[0], now.target[1], now.target[2])
	if clips:
		clips.seek(now.clip_time, true)
	rig.top_level = false
	rig.transform = rig_at_rest
	to_world = rig.global_transform
	if same_start and now.has("exact"):
		start_from(now.exact)
	for modifier: SkeletonModifier3D in influences:
		modifier.active = true
		modifier.influence = influences[modifier] * now.fade
	waiting = true
	rig.advance(1 / motion.rate)


## Gives the solver the very numbers that iklab's was given, in place of those that Godot's player rounds to.
func start_from(exact: Dictionary) -> void:
	rig.top_level = true
	rig.transform = Transform3D.IDENTITY
	$Target.position = Vector3(exact.target[0], exact.target[1], exact.target[2])
	var bone := rig.find_bone(motion.bones[-1])
	for pose: Array in exact.bones:
		rig.set_bone_pose_position(bone, Vector3(pose[0], pose[1], pose[2]))
		rig.set_bone_pose_rotation(bone, Quaternion(pose[3], pose[4], pose[5], pose[6]))
		rig.set_bone_pose_scale(bone, Vector3(pose[7], pose[8], pose[9]))
		bone = rig.get_bone_parent(bone)


## The solved pose can be read only now: the skeleton goes back to the clip's afterwards.
func read_pose() -> void:
	if not waiting:
		return
	waiting = false
	var points: Array[Vector3] = []
	for bone: String in motion.bones:
		points.append(to_world * rig.get_bone_global_pose(rig.find_bone(bone)).origin)
	if headless:
		var now: Dictionary = motion.frames[frame]
		var joints := points.map(func(point: Vector3) -> Array: return [point.x, point.y, point.z])
		var chain := {"name": motion.chain, "target": now.target, "joints": joints}
		print(JSON.stringify({"time": now.time, "chains": [chain]}, "", false, true))
		return
	lines.clear_surfaces()
	lines.surface_begin(Mesh.PRIMITIVE_LINE_STRIP)
	for point: Vector3 in points:
		lines.surface_add_vertex(point)
	lines.surface_end()


func add_view() -> void:
	var reach: float = motion.reach
	var root := rig.to_global(rig.get_bone_global_pose(rig.find_bone(motion.bones[0])).origin)
	var camera := Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(root + Vector3(0.8, 0.4, 2.2) * reach, root)
	camera.add_child(DirectionalLight3D.new())
	var ball := SphereMesh.new()
	ball.radius = reach / 40
	ball.height = reach / 20
	$Target.add_child(on_top(ball, Color.GREEN))
	add_child(on_top(lines, Color.ORANGE))


func on_top(mesh: Mesh, color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.no_depth_test = true
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	return instance
