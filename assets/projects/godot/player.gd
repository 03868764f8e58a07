extends "res://ik.gd"
## Plays motion.json on model.glb with the modifiers that ik.gd sets up. Headless, it prints each frame and quits.

var motion: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://motion.json"))
var rigs: Dictionary[Skeleton3D, Transform3D] = {}  ## Where each is at rest.
var clips: AnimationPlayer
var influences: Dictionary[SkeletonModifier3D, float] = {}
var owners: Dictionary[SkeletonModifier3D, String] = {}
var lines := ImmediateMesh.new()
var headless := DisplayServer.get_name() == "headless"
var same_start := "--same-start" in OS.get_cmdline_user_args()
var to_world: Dictionary[Skeleton3D, Transform3D] = {}
var solved := {}
var frame := -1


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

	set_up_ik()
	note_owners()
	following.clear()
	for rig: Skeleton3D in skeletons.values():
		if rigs.has(rig):
			continue
		rig.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_MANUAL
		rigs[rig] = rig.transform
		rig.skeleton_updated.connect(read_pose.bind(rig))
	if not headless:
		Engine.max_fps = ceili(motion.rate)
		add_view()


func target_for(chain: String) -> Node3D:
	note_owners()
	return super(chain)


## The modifiers that are new belong to the chain that was set up last.
func note_owners() -> void:
	for modifier: SkeletonModifier3D in find_children("*", "SkeletonModifier3D", true, false):
		if not owners.has(modifier) and not targets.is_empty():
			owners[modifier] = targets.keys()[-1]
			influences[modifier] = modifier.influence
			modifier.active = false


func _process(_delta: float) -> void:
	frame += 1
	if headless and frame == motion.frames.size():
		get_tree().quit()
		return
	var now: Dictionary = motion.frames[frame % motion.frames.size()]
	if clips:
		clips.seek(now.clip_time, true)
	for rig: Skeleton3D in rigs:
		rig.top_level = false
		rig.transform = rigs[rig]
		to_world[rig] = rig.global_transform
	solved = {}
	for chain: Dictionary in now.chains:
		targets[chain.name].position = Vector3(chain.target[0], chain.target[1], chain.target[2])
		if chain.has("rotation"):
			targets[chain.name].quaternion = Quaternion(chain.rotation[0], chain.rotation[1], chain.rotation[2], chain.rotation[3])
		if same_start and chain.has("exact"):
			start_from(chain.name, chain.exact)
		for modifier: SkeletonModifier3D in owners:
			if owners[modifier] == chain.name:
				modifier.active = true
				modifier.influence = influences[modifier] * chain.fade
	for rig: Skeleton3D in rigs:
		rig.advance(1 / motion.rate)


## Gives the solver the very numbers that iklab's was given, in place of those that Godot's player rounds to.
func start_from(chain: String, exact: Dictionary) -> void:
	var rig := skeletons[chain]
	rig.top_level = true
	rig.transform = Transform3D.IDENTITY
	targets[chain].position = Vector3(exact.target[0], exact.target[1], exact.target[2])
	var bone := rig.find_bone(motion.bones[chain][-1])
	for pose: Array in exact.bones:
		if bone < 0:  # A look-at's end is no bone.
			bone = rig.find_bone(motion.bones[chain][-2])
			continue
		rig.set_bone_pose_position(bone, Vector3(pose[0], pose[1], pose[2]))
		rig.set_bone_pose_rotation(bone, Quaternion(pose[3], pose[4], pose[5], pose[6]))
		rig.set_bone_pose_scale(bone, Vector3(pose[7], pose[8], pose[9]))
		bone = rig.get_bone_parent(bone)


## The solved pose can be read only now: the skeleton goes back to the clip's afterwards.
func read_pose(rig: Skeleton3D) -> void:
	if frame < 0 or solved.size() == skeletons.size():
		return
	var now: Dictionary = motion.frames[frame % motion.frames.size()]
	for chain: Dictionary in now.chains:
		if skeletons[chain.name] != rig:
			continue
		var poses: Array[Transform3D] = []
		for bone: String in motion.bones[chain.name]:
			if rig.find_bone(bone) >= 0:
				poses.append(to_world[rig] * rig.get_bone_global_pose(rig.find_bone(bone)))
		var tip := poses[-1].basis.get_rotation_quaternion()
		solved[chain.name] = {
			"name": chain.name,
			"target": chain.target,
			"tip_rotation": [tip.x, tip.y, tip.z, tip.w],
			"joints": poses.map(func(pose: Transform3D) -> Array: return [pose.origin.x, pose.origin.y, pose.origin.z]),
		}
	if solved.size() < skeletons.size():
		return
	if headless:
		print(JSON.stringify({"time": now.time, "chains": solved.values()}, "", false, true))
		return
	lines.clear_surfaces()
	for chain: Dictionary in solved.values():
		lines.surface_begin(Mesh.PRIMITIVE_LINE_STRIP)
		for point: Array in chain.joints + [chain.joints[-1]]:
			lines.surface_add_vertex(Vector3(point[0], point[1], point[2]))
		lines.surface_end()


func add_view() -> void:
	var reach: float = motion.reach
	var chain: String = skeletons.keys()[0]
	var rig := skeletons[chain]
	var root := rig.to_global(rig.get_bone_global_pose(rig.find_bone(motion.bones[chain][0])).origin)
	var camera := Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(root + Vector3(0.8, 0.4, 2.2) * reach, root)
	camera.add_child(DirectionalLight3D.new())
	var ball := SphereMesh.new()
	ball.radius = reach / 40
	ball.height = reach / 20
	for target: Node3D in targets.values():
		target.add_child(on_top(ball, Color.GREEN))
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
