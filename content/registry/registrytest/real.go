package registrytest

import (
	"bytes"
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// The account of the real servers. The password needs escaping in a URL.
const (
	User     = "reader"
	Password = "open/sesame#7"
)

// Command returns a command for a program on PATH, or skips the test without it. It runs in
// a new folder that is also its home, with none of this machine's registry or proxy settings.
func Command(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skipf("%s is not on PATH; .ci/setup.d/registry.sh installs it", program)
	}
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir}
	return cmd
}

// StartPypiserver runs pypiserver with the given releases and returns its index's address.
// A private one lets only User read.
func StartPypiserver(t testing.TB, private bool, releases ...Release) string {
	t.Helper()
	port := freePort(t)
	guarded := "."
	passwords := "."
	if private {
		guarded = "list,download,update"
		passwords = "htpasswd"
	}
	cmd := Command(t, "pypi-server", "run", "--disable-fallback", "--hash-algo", "sha256", "-i", "127.0.0.1", "-p", port, "-a", guarded, "-P", passwords, "packages")
	files := map[string][]byte{"htpasswd": htpasswd()}
	for _, release := range releases {
		artifact := Pack(release)
		files["packages/"+artifact.File] = artifact.Data
	}
	return start(t, cmd, port, files) + "simple/"
}

// StartVerdaccio runs verdaccio, with no uplinks, publishes the given releases to it and
// returns its address. A private one lets only User read.
func StartVerdaccio(t testing.TB, private bool, releases ...Release) string {
	t.Helper()
	port := freePort(t)
	readers := "$all"
	if private {
		readers = "$authenticated"
	}
	config := jsonOf(object{
		"storage": "./storage", "uplinks": object{}, "web": object{"enable": false}, "log": object{"type": "stdout", "level": "error"},
		"auth":     object{"htpasswd": object{"file": "./htpasswd"}},
		"packages": object{"**": object{"access": readers, "publish": "$authenticated"}},
	})
	cmd := Command(t, "verdaccio", "--config", "config.yaml", "--listen", "127.0.0.1:"+port)
	address := start(t, cmd, port, map[string][]byte{"config.yaml": config, "htpasswd": htpasswd()})
	for _, release := range releases {
		publishToVerdaccio(t, address, Pack(release))
	}
	return address
}

func publishToVerdaccio(t testing.TB, address string, a Artifact) {
	t.Helper()
	entry := packageJSON(a.Release)
	entry["dist"] = object{"tarball": address + a.Name + "/-/" + a.File, "shasum": fmt.Sprintf("%x", sha1.Sum(a.Data))}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPut, address+url.PathEscape(a.Name), bytes.NewReader(jsonOf(object{
		"_id": a.Name, "name": a.Name, "dist-tags": object{"latest": a.Version}, "versions": object{a.Version: entry},
		"_attachments": object{a.File: object{"content_type": "application/octet-stream", "data": a.Data, "length": len(a.Data)}},
	})))
	must(err)
	request.Header.Set("Content-Type", "application/json")
	request.SetBasicAuth(User, Password)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusCreated {
		t.Fatalf("verdaccio answered %s to %s", response.Status, a.File)
	}
}

func htpasswd() []byte {
	sum := sha1.Sum([]byte(Password))
	return []byte(User + ":{SHA}" + base64.StdEncoding.EncodeToString(sum[:]) + "\n")
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

// start writes the files, and returns the server's address once it listens.
func start(t testing.TB, cmd *exec.Cmd, port string, files map[string][]byte) string {
	t.Helper()
	for name, data := range files {
		path := filepath.Join(cmd.Dir, name)
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		must(os.WriteFile(path, data, 0o666))
	}
	var output bytes.Buffer
	cmd.Stdout = &output
	cmd.Stderr = &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the test's end kills it
		close(ended)
	}()
	t.Cleanup(func() { <-ended })

	for deadline := time.After(2 * time.Minute); ; {
		select {
		case <-ended:
			t.Fatalf("%s ended early:\n%s", cmd.Path, &output)
		case <-deadline:
			t.Fatalf("%s does not listen", cmd.Path)
		case <-time.After(50 * time.Millisecond):
		}
		if connection, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			connection.Close()
			return "http://127.0.0.1:" + port + "/"
		}
	}
}
