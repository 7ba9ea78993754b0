package browser

import (
	"bufio"
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

//go:embed firefox.prefs
var firefoxSettings []byte

// Firefox runs that browser until the test ends, or skips the test if there is none.
// It speaks WebDriver BiDi on a loopback port of its own, and so needs no driver.
func Firefox(t testing.TB) *Browser {
	const origin = "http://127.0.0.1" // the WebSocket client must name one
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("needs firefox-esr on PATH")
	}
	profile := t.TempDir()
	check(os.WriteFile(filepath.Join(profile, "user.js"), firefoxSettings, 0o644))
	command := exec.Command(path, "--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port=0", "--remote-allow-origins", origin, "--remote-allow-system-access", "about:blank")
	// With the second, Firefox stops rather than connect to anything but loopback.
	command.Env = append(os.Environ(), "HOME="+profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	log, err := command.StderrPipe()
	check(err)
	check(command.Start())
	var session *bidi
	t.Cleanup(func() {
		// Killed, it would leave its other processes writing to the profile.
		if session == nil || session.call("browser.close", object{}, nil) != nil {
			_ = command.Process.Kill()
		}
		_ = command.Wait()
	})
	giveUp := time.AfterFunc(testTimeout, func() { _ = command.Process.Kill() })
	address, err := listeningAt(log)
	giveUp.Stop()
	check(err)
	session, err = dialBiDi(address, origin)
	check(err)
	return &Browser{open: func(w watcher) (driver, error) {
		var tab struct{ Context string }
		err := session.call("browsingContext.create", object{"type": "tab"}, &tab)
		session.watchers.Store(tab.Context, w)
		opened := firefoxTab{session, tab.Context}
		if err == nil { // a command fails if it meets the tab's first window while that is being replaced
			err = opened.navigate("about:blank")
		}
		return opened, err
	}}
}

// listeningAt reads Firefox's log until it names its address, and drops the rest.
func listeningAt(log io.Reader) (string, error) {
	var said strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(log, &said)); lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address, nil
		}
	}
	return "", fmt.Errorf("firefox did not start: %s", &said)
}

type firefoxTab struct {
	session *bidi
	context string
}

func (f firefoxTab) call(method string, params object) error {
	params["context"] = f.context
	return f.session.call(method, params, nil)
}

func (f firefoxTab) close() {
	f.session.watchers.Delete(f.context)
	_ = f.call("browsingContext.close", object{}) // the browser's end closes it otherwise
}

func (f firefoxTab) navigate(address string) error {
	return f.call("browsingContext.navigate", object{"url": address, "wait": "complete"})
}

func (f firefoxTab) reload() error {
	return f.call("browsingContext.reload", object{"wait": "complete"})
}

func (f firefoxTab) back() error {
	return f.call("browsingContext.traverseHistory", object{"delta": -1})
}

func (f firefoxTab) evaluate(expression string) ([]byte, error) {
	return f.session.evaluate(f.context, expression)
}

func (f firefoxTab) perform(device string, actions ...object) error {
	return f.call("input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}

func (f firefoxTab) drag(from, to Point) error {
	move := func(to Point) object { return object{"type": "pointerMove", "x": int(to[0]), "y": int(to[1])} }
	halfway := Point{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2}
	return f.perform("pointer", move(from), object{"type": "pointerDown", "button": 0},
		move(halfway), move(to), object{"type": "pointerUp", "button": 0})
}

func (f firefoxTab) press(key rune) error {
	value := string(cmp.Or(map[rune]rune{'\b': 0xe003, '\r': 0xe006, '\x1b': 0xe00c}[key], key))
	return f.perform("key", object{"type": "keyDown", "value": value}, object{"type": "keyUp", "value": value})
}

func (f firefoxTab) resize(width, height int64) error {
	return f.call("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (f firefoxTab) emulate(medium, scheme string) error {
	return f.override(fmt.Sprintf("{mediumOverride: %q, prefersColorSchemeOverride: %q}", medium, scheme))
}

func (f firefoxTab) disableScripts() error { return f.override("{allowJavascript: false}") }

// override sets what Firefox's developer tools can set for the tab in front, and BiDi has no command for.
func (f firefoxTab) override(settings string) error {
	var windows struct{ Contexts []struct{ Context string } }
	if err := f.session.call("browsingContext.getTree", object{"moz:scope": "chrome"}, &windows); err != nil {
		return err
	}
	_, err := f.session.evaluate(windows.Contexts[0].Context,
		"void Object.assign(gBrowser.selectedBrowser.browsingContext, "+settings+")")
	return err
}
