extends "suite.gd"
## A daemon that asks for a token, and speaks TLS under an authority of its own.


func run() -> void:
	var url := OS.get_environment("DOWNRANGE_URL")
	var authority := X509Certificate.new()
	authority.load("res://daemon.crt")
	new_scene()
	world.tls_options = TLSOptions.client(authority)
	add_shape(add(scene, StaticBody3D.new()), box(Vector3.ONE))
	await start()
	same((await world.world_get())["frame"], "godot", "the world")
	await _expect_refusal(DownrangeClient.new(url, "", world.tls_options), "unauthorized")
	print("EXPECT TLS handshake error")
	await _expect_refusal(DownrangeClient.new(url, world.token), "tls")


func _expect_refusal(client: DownrangeClient, code: String) -> void:
	same((await client.world_list())["error"]["code"], code, "the refusal")
	client.close()
