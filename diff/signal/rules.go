package signal

// A usage is the way in which a name must stand in the code for its rule to apply.
type usage uint8

const (
	imported usage = iota // as the module that is imported
	member                // taken from one of the rule's owners
	global                // called bare, or taken from the global object
	called                // called on anything
	named                 // anywhere in code: the name is particular enough
)

// A rule gives names a meaning. Lists are separated by spaces.
type rule struct {
	in     dialect
	topic  *topic // nil for a name that matters only as a sink
	usage  usage
	owners string
	names  string
	// sink marks a function that runs its argument, for the obfuscation signal.
	sink bool
	// unless excuses an import in a file that uses one of these harmless members.
	// The rules for the module's other members still apply.
	unless string
}

const globalObjects = "globalThis global window self builtins __builtins__ __builtin__ Kernel"

var rules = []rule{
	{in: js, topic: processes, usage: imported, names: "child_process execa cross-spawn shelljs node-pty"},
	{in: js, topic: processes, usage: member, owners: "child_process", sink: true, names: "exec execSync execFile execFileSync spawn spawnSync fork"},
	{in: js, topic: processes, usage: member, owners: "Bun Deno", sink: true, names: "spawn spawnSync Command"},
	{in: js, usage: called, sink: true, names: "execSync execFileSync spawnSync"},
	{in: js, usage: global, sink: true, names: "exec spawn require import setTimeout setInterval"},
	{in: js, topic: network, usage: imported, names: "https http2 tls dgram dns dns/promises axios node-fetch cross-fetch got undici superagent request"},
	{in: js, topic: network, usage: imported, names: "http net", unless: "STATUS_CODES METHODS isIP IncomingMessage ServerResponse validateHeader"},
	{in: js, topic: network, usage: member, owners: "http https net tls Deno", names: "get request connect createConnection createServer Socket"},
	{in: js, topic: network, usage: global, names: "fetch XMLHttpRequest WebSocket EventSource importScripts"},
	{in: js, topic: network, usage: called, names: "sendBeacon"},
	{in: js, topic: evaluation, usage: global, sink: true, names: "eval Function"},
	{in: js, topic: evaluation, usage: called, sink: true, names: "runInThisContext runInNewContext"},
	{in: js, topic: evaluation, usage: member, owners: "vm", sink: true, names: "Script SourceTextModule runInContext compileFunction"},
	{in: js, topic: evaluation, usage: member, owners: "module", sink: true, names: "_compile"},
	{in: js, usage: member, owners: "constructor", sink: true, names: "constructor"},
	{in: js, usage: called, sink: true, names: "_compile"},

	{in: python, topic: processes, usage: imported, names: "subprocess pty pexpect"},
	{in: python, topic: processes, usage: member, owners: "subprocess", sink: true, names: "run call Popen check_call check_output getoutput getstatusoutput"},
	{in: python, topic: processes, usage: member, owners: "os posix", sink: true, names: "system popen startfile posix_spawn posix_spawnp " +
		"execl execle execlp execlpe execv execve execvp execvpe spawnl spawnle spawnlp spawnv spawnve spawnvp"},
	{in: python, topic: processes, usage: named, sink: true, names: "create_subprocess_exec create_subprocess_shell"},
	{in: python, topic: network, usage: imported, names: "requests httpx aiohttp urllib3 urllib2 httplib ftplib smtplib telnetlib paramiko websocket websockets pycurl"},
	{in: python, topic: network, usage: imported, names: "socket", unless: "gethostname getfqdn inet_ socket.error socket.timeout"},
	{in: python, topic: network, usage: imported, names: "urllib.request", unless: "pathname2url url2pathname getproxies parse_http_list"},
	{in: python, topic: network, usage: member, owners: "socket asyncio", names: "socket create_connection create_server gethostbyname getaddrinfo open_connection"},
	{in: python, topic: network, usage: named, names: "urlopen urlretrieve build_opener HTTPConnection HTTPSConnection"},
	{in: python, topic: evaluation, usage: global, sink: true, names: "eval exec execfile"},
	{in: python, usage: called, sink: true, names: "__import__ import_module FunctionType"},

	{in: ruby, topic: processes, usage: global, sink: true, names: "system exec spawn"},
	{in: ruby, topic: processes, usage: member, owners: "IO Process PTY Open3", sink: true, names: "popen spawn popen2 popen3 capture2 capture2e capture3"},
	{in: ruby, topic: network, usage: imported, names: "net/http net/https net/ftp net/smtp open-uri faraday httparty rest-client"},
	{in: ruby, topic: network, usage: member, owners: "Net URI Socket", names: "HTTP FTP SMTP open tcp"},
	{in: ruby, topic: network, usage: named, names: "TCPSocket UDPSocket TCPServer"},
	{in: ruby, topic: evaluation, usage: global, sink: true, names: "eval"},
	{in: ruby, topic: evaluation, usage: called, sink: true, names: "instance_eval class_eval module_eval"},

	{in: golang, topic: processes, usage: imported, names: "os/exec", unless: "exec.LookPath exec.ExitError"},
	{in: golang, topic: processes, usage: member, owners: "exec os syscall unix", sink: true, names: "Command CommandContext StartProcess Exec ForkExec"},
	{in: golang, topic: network, usage: imported, names: "net/smtp net/rpc"},
	{in: golang, topic: network, usage: member, owners: "http net tls", names: "Get Post PostForm Head NewRequest NewRequestWithContext DefaultClient " +
		"ListenAndServe Dial DialTimeout DialTCP DialUDP Dialer Listen LookupHost LookupTXT"},
	{in: golang, topic: evaluation, usage: member, owners: "plugin", names: "Open"},

	{in: rust, topic: processes, usage: member, owners: "process", sink: true, names: "Command"},
	{in: rust, topic: processes, usage: member, owners: "libc", sink: true, names: "system popen execv execve execvp"},
	{in: rust, usage: global, sink: true, names: "Command"},
	{in: rust, usage: called, sink: true, names: "arg args"},
	{in: rust, topic: network, usage: named, names: "TcpStream TcpListener UdpSocket reqwest ureq minreq attohttpc"},

	{in: jvm, topic: processes, usage: named, sink: true, names: "ProcessBuilder"},
	{in: jvm, topic: processes, usage: member, owners: "getRuntime", sink: true, names: "exec"},
	{in: jvm, topic: network, usage: member, owners: "net", names: "Socket ServerSocket DatagramSocket"},
	{in: jvm, topic: network, usage: member, owners: "URL toURL", names: "openStream readText"},
	{in: jvm, topic: network, usage: global, names: "Socket"},
	{in: jvm, topic: network, usage: named, names: "openConnection HttpURLConnection HttpsURLConnection HttpClient OkHttpClient SocketChannel"},
	{in: jvm, topic: evaluation, usage: named, sink: true, names: "ScriptEngineManager URLClassLoader GroovyShell defineClass"},
	{in: jvm, usage: called, sink: true, names: "eval"},

	{in: clang, topic: processes, usage: global, sink: true, names: "system popen execl execlp execv execve execvp posix_spawn CreateProcessA CreateProcessW WinExec"},
	{in: clang, topic: network, usage: global, names: "socket getaddrinfo gethostbyname curl_easy_init"},

	{in: shell, topic: network, usage: named, names: "curl wget ncat Invoke-WebRequest Invoke-RestMethod DownloadString DownloadFile"},
	{in: shell, topic: evaluation, usage: global, sink: true, names: "eval iex"},
}

// lookups are the places where a name may be spelt in pieces or with escapes: require("child_" + "process").
var lookups = map[dialect]string{
	js:     "require( import( getBuiltinModule( globalThis[ global[ window[ self[",
	python: "__import__( import_module( getattr( __builtins__[ __dict__[",
}

// decoders turn something that cannot be read into text or bytes.
var decoders = map[dialect]string{
	js: "atob base64 base64url hex fromCharCode fromCodePoint fromBase64 unescape decodeURIComponent reverse " +
		"inflateSync inflateRawSync gunzipSync unzipSync brotliDecompressSync createDecipher createDecipheriv decrypt",
	python: "b64decode urlsafe_b64decode standard_b64decode b32decode b16decode b85decode a85decode decodebytes decodestring " +
		"a2b_base64 a2b_hex unhexlify fromhex decompress decrypt chr bytes([ [::-1] base64 hex rot13 rot_13 zlib marshal.loads",
	ruby:   "decode64 strict_decode64 urlsafe_decode64 unpack unpack1 pack inflate gunzip",
	golang: "DecodeString",
	rust:   "base64::decode hex::decode STANDARD.decode",
	jvm:    "getDecoder getMimeDecoder getUrlDecoder decodeBase64 parseBase64Binary parseHexBinary",
	shell:  "base64 xxd FromBase64String",
}

// secretFiles hold credentials. Each must stand in a string as a whole part of a path.
var secretFiles = []string{
	".npmrc", ".pypirc", ".netrc", ".ssh", "id_rsa", "id_ed25519", "id_ecdsa", ".aws", ".git-credentials", ".gnupg",
	".docker/config.json", ".kube/config", ".config/gcloud", ".config/gh", ".gem/credentials", ".cargo/credentials",
	".m2/settings.xml", ".bash_history", ".zsh_history", "/etc/passwd", "/etc/shadow", "/proc/self/environ",
	".env", "Login Data", "wallet.dat", "login.keychain", "serviceaccount/token",
}

// secretEndings end the names of environment variables that hold credentials.
const secretEndings = "_TOKEN _SECRET _PASSWORD _PASSWD _API_KEY _APIKEY _ACCESS_KEY _ACCESS_KEY_ID _SECRET_KEY _PRIVATE_KEY _CREDENTIALS"
