package main

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

// TestMain also puts this test binary on PATH as diffpress.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"diffpress": main})
}

// TestScripts gives each script a registry of its own, which the installers' settings name for npm and PyPI.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			server := registrytest.New(t)
			env.Values["registry"] = server
			env.Setenv("SERVER", server.URL)
			env.Setenv("HOME", env.WorkDir+"/home")
			env.Setenv("DIFFPRESS_CACHE", env.WorkDir+"/cache")
			env.Setenv("npm_config_registry", server.Address(ecosystem.NPM))
			env.Setenv("PIP_INDEX_URL", server.Address(ecosystem.PyPI))
			env.Setenv("PIP_CONFIG_FILE", os.DevNull)
			for _, eco := range registrytest.Ecosystems {
				env.Setenv("REGISTRY_"+string(eco), server.Address(eco))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "same": same, "pack": pack, "cut": cut, "expand": expand, "registry": scriptRegistry,
		},
	})
}

// exits STATUS PROGRAM ARGUMENTS...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ran := errors.AsType[*exec.ExitError](err); ran {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// same FOLDER FOLDER compares every file, hidden ones too.
func same(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(compareFolders(ts.MkAbs(args[0]), ts.MkAbs(args[1])))
}

// pack ECOSYSTEM NAME VERSION... writes each version's archive to the current folder.
func pack(ts *testscript.TestScript, _ bool, args []string) {
	for _, version := range args[2:] {
		artifact := registrytest.Pack(sampleRelease(ecosystem.ID(args[0]), args[1], version))
		ts.Check(os.WriteFile(ts.MkAbs(artifact.File), artifact.Data, 0o666))
	}
}

// cut FILE drops the file's second half.
func cut(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))/2)))
}

// expand FILE replaces the variables in the file.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o666))
}

func scriptRegistry(ts *testscript.TestScript, _ bool, args []string) {
	server := ts.Value("registry").(*registrytest.Server)
	switch verb, args := args[0], args[1:]; verb {
	case "publish", "yank": // ECOSYSTEM NAME VERSION...
		for _, version := range args[2:] {
			release := sampleRelease(ecosystem.ID(args[0]), args[1], version)
			release.Facts.Yanked = verb == "yank"
			ts.Setenv("SHA256_"+version, server.Publish(release).SHA256)
		}
	case "serve": // FILE
		server.Serve("/files/"+args[0], []byte(ts.ReadFile(args[0])))
	case "refuse": // SUFFIX
		server.Fail(args[0], registrytest.Always, registrytest.Status(http.StatusForbidden))
	case "token": // TOKEN
		server.RequireAuthorization("Bearer " + args[0])
	case "reset":
		server.Reset()
	case "saw": // N downloads|requests
		got := len(server.Requests())
		if slices.Contains(args, "downloads") {
			got = server.Downloads()
		}
		if strconv.Itoa(got) != args[0] {
			ts.Fatalf("%d %s, want %s", got, args[1], args[0])
		}
	default:
		ts.Fatalf("unknown verb %q", verb)
	}
}
