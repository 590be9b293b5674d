extends RefCounted
## One kept-alive HTTP connection, whose calls block. Only the client's thread uses it.

const MAX_REPLY_BYTES := 1 << 30
const LONGEST_NAP_USEC := 2000

## 0 if there was no answer.
var status := 0
var body := PackedByteArray()
var retry_after_seconds := 0
## The server's certificate was refused, which trying again would not mend.
var is_untrusted := false

var _http := HTTPClient.new()
var _was_trusted := false
var _host: String
var _port: int
var _prefix: String
var _tls: TLSOptions
var _should_stop: Callable
var _deadline_msec: int
var _nap_usec: int


## Returns false if [param url] is no http:// or https:// URL.
func configure(url: String, tls: TLSOptions, should_stop: Callable) -> bool:
	var pattern := RegEx.create_from_string(
			r"^(https?)://(\[[^\]]+\]|[^/:@\s]+)(?::(\d+))?(/\S*?)?/?$")
	var parts := pattern.search(url.strip_edges())
	if parts == null:
		return false
	var is_secure := parts.get_string(1) == "https"
	_host = parts.get_string(2).trim_prefix("[").trim_suffix("]")
	_port = int(parts.get_string(3)) if parts.get_string(3) else (443 if is_secure else 80)
	_prefix = parts.get_string(4).trim_suffix("/")
	_tls = (tls if tls else TLSOptions.client()) if is_secure else null
	_should_stop = should_stop
	_http.read_chunk_size = 1 << 18
	return true


## Makes one attempt, and leaves its outcome in this object's variables.
func exchange(verb: String, target: String, headers: PackedStringArray, content: PackedByteArray,
		timeout_msec: int) -> void:
	var method: HTTPClient.Method = {
		"GET": HTTPClient.METHOD_GET, "POST": HTTPClient.METHOD_POST, "PUT": HTTPClient.METHOD_PUT,
		"PATCH": HTTPClient.METHOD_PATCH, "DELETE": HTTPClient.METHOD_DELETE,
	}[verb]
	status = 0
	retry_after_seconds = 0
	body = PackedByteArray()
	_deadline_msec = Time.get_ticks_msec() + timeout_msec
	_nap_usec = 0
	if not (_connect() and _http.request_raw(method, _prefix + target, headers, content) == OK
			and _receive()):
		status = 0
		_http.close()


func _connect() -> bool:
	if _http.get_status() == HTTPClient.STATUS_CONNECTED:
		_http.poll()
	if _http.get_status() != HTTPClient.STATUS_CONNECTED:
		_http.connect_to_host(_host, _port, _tls)
		_wait_while([HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING])
	# Godot gives the same status for a handshake that a restart cut short.
	_was_trusted = _was_trusted or _http.get_status() == HTTPClient.STATUS_CONNECTED
	is_untrusted = _http.get_status() == HTTPClient.STATUS_TLS_HANDSHAKE_ERROR and not _was_trusted
	return _http.get_status() == HTTPClient.STATUS_CONNECTED


func _receive() -> bool:
	_wait_while([HTTPClient.STATUS_REQUESTING])
	if not _http.has_response():
		return false
	status = _http.get_response_code()
	var size := _http.get_response_body_length()
	for header: String in _http.get_response_headers():
		if header.to_lower().begins_with("retry-after:"):
			retry_after_seconds = int(header.get_slice(":", 1))
	while _http.get_status() == HTTPClient.STATUS_BODY:
		var chunk := _http.read_response_body_chunk()
		body.append_array(chunk)
		if body.size() > MAX_REPLY_BYTES or (chunk.is_empty() and not _nap()):
			return false
	return size < 0 or body.size() == size


func _wait_while(statuses: Array[int]) -> void:
	while statuses.has(_http.get_status()):
		_http.poll()
		if statuses.has(_http.get_status()) and not _nap():
			return


# HTTPClient cannot sleep until bytes arrive. Naps start short, since most answers take under 1 ms.
func _nap() -> bool:
	_nap_usec = mini(_nap_usec + 50, LONGEST_NAP_USEC)
	OS.delay_usec(_nap_usec)
	return Time.get_ticks_msec() < _deadline_msec and not _should_stop.call()
