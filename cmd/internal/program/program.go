// Package program tells one build of diffpress from another.
package program

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
)

// buildIDReach is how far into an executable Go's linker may put the build ID,
// which is itself a digest of all that went into the program.
const buildIDReach = 64 << 10

// Fingerprint changes whenever diffpress's output could. A build of a clean checkout
// goes by its commit and compiler, so that it is the same program on every platform.
// Any other goes by its build ID, which saves hashing the whole executable.
var Fingerprint = sync.OnceValue(func() string {
	if commit := cleanCommit(); commit != "" {
		return commit + " " + runtime.Version()
	}
	head, err := executableHead()
	if err != nil {
		return rand.Text() // an unknown program reuses nothing
	}
	return fmt.Sprintf("%x", sha256.Sum256(head))
})

// Version is the module's version as the go command stamped it.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func cleanCommit() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	at := slices.IndexFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "vcs.revision" })
	if at < 0 || slices.Contains(info.Settings, debug.BuildSetting{Key: "vcs.modified", Value: "true"}) {
		return ""
	}
	return info.Settings[at].Value
}

func executableHead() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	head := make([]byte, buildIDReach)
	_, err = io.ReadFull(file, head)
	return head, err
}
