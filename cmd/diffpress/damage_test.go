package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// hooked is a site whose one pair raises a high signal.
func hooked(t *testing.T) project {
	p := newProject(t)
	p.write("a/package.json", `{"name": "demo", "version": "1.0.0"}`)
	p.write("b/package.json", `{"name": "demo", "version": "2.0.0 ##[error]", "scripts": {"postinstall": "node a.js"}}`)
	p.write("diffpress.yaml", "pairs: [{from: a, to: b}]\n")
	return p
}

// exits runs diffpress, and returns all that it printed.
func (p project) exits(status int, args ...string) string {
	p.Helper()
	command := p.command("diffpress", args...)
	printed, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status {
		p.Fatalf("%q exits with %d, want %d:\n%s", args, got, status, printed)
	}
	return string(printed)
}

func (p project) read(name string) string {
	p.Helper()
	data, err := os.ReadFile(p.path(name))
	if err != nil {
		p.Fatal(err)
	}
	return string(data)
}

func (p project) damage(name, old, new string) {
	p.Helper()
	text := p.read(name)
	if !strings.Contains(text, old) {
		p.Fatalf("%s has no %s", name, old)
	}
	p.write(name, strings.Replace(text, old, new, 1))
}

var damages = [][2]string{{`"high"`, `"hifh"`}, {`"set_aside":0`, `"set_aside":0.5`}, {`"sum"`, `"sun"`},
	{`"data"`, `"dbta"`}}

func TestDamagedRecordIsMended(t *testing.T) {
	t.Parallel()
	p := hooked(t)
	p.exits(3, "build", "--fail-on", "high", "-o", "fresh")
	p.exits(3, "build", "--fail-on", "high")
	for _, damage := range damages {
		p.damage("public/.diffpress/record.json", damage[0], damage[1])
		p.exits(3, "build", "--fail-on", "high")
		if err := compareFolders(p.path("public"), p.path("fresh")); err != nil {
			t.Errorf("%s: %v", damage[1], err)
		}
	}
}

func TestRecordWithoutChecksumsTellsWhatIsOurs(t *testing.T) {
	t.Parallel()
	const record = "public/.diffpress/record.json"
	p := hooked(t)
	p.exits(0, "build")
	p.write(record, regexp.MustCompile(`,"sum":"\w+"`).ReplaceAllString(p.read(record), ""))
	p.damage(record, `"high"`, `"hifh"`)
	unsealed := p.read(record)
	p.exits(3, "build", "--fail-on", "high")

	p.write(record, unsealed)
	p.write("diffpress.yaml", "pairs: [{from: a, to: b, slug: moved}]\n")
	p.exits(0, "build")
	if _, err := os.Stat(p.path("public/npm")); err == nil {
		t.Error("the page at the earlier address stays")
	}
}

func TestDamagedShardIsRefused(t *testing.T) {
	t.Parallel()
	p := hooked(t)
	p.exits(0, "build", "--shard", "1/1", "-o", "part")
	whole := p.read("part/shard.json")
	p.exits(3, "merge", "part", "-o", "merged", "--fail-on", "high")
	for _, damage := range damages {
		p.write("part/shard.json", whole)
		p.damage("part/shard.json", damage[0], damage[1])
		if said := p.exits(2, "merge", "part", "-o", "merged"); !strings.Contains(said,
			"shard.json is missing or was changed") {
			t.Errorf("%s: %s", damage[1], said)
		}
	}
}

func TestVersionIsNoWorkflowCommand(t *testing.T) {
	t.Parallel()
	p := hooked(t)
	p.write("diffpress.yaml",
		"pairs: [{from: a, to: b}, {from: b, to: '##[group]'}, {archives: '[ab]', range: '>1'}]\n")
	for _, args := range [][]string{{"build"}, {"build", "--dry-run"}} {
		if said := p.exits(1, args...); strings.Contains(said, "##[") || !strings.Contains(said, `##\x5b`) {
			t.Errorf("%q prints %s", args, said)
		}
	}
}
