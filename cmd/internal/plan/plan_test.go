package plan

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"diffpress/cmd/internal/progress"
	"diffpress/content/archive"
	"diffpress/content/cache"
	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/registry/registrytest"
)

// A project is a folder, a registry with npm:app 1.0.0 to 3.0.0, and the same releases on disk.
type project struct {
	*testing.T
	*Planner
	server *registrytest.Server
}

func newProject(t *testing.T) project {
	t.Chdir(t.TempDir())
	p := project{T: t, server: registrytest.New(t)}
	for _, version := range []string{"1.0.0", "2.0.0", "3.0.0"} {
		packed := p.server.Publish(registrytest.Release{Ecosystem: ecosystem.NPM, Name: "app", Version: version})
		p.write(packed.File, packed.Data)
	}
	client := registry.New(registry.Options{Cache: cache.New(t.TempDir()), Registries: p.server.Registries()})
	t.Cleanup(client.Close)
	limits := archive.DefaultLimits
	p.Planner = &Planner{Registry: client, Identities: NewIdentities(limits, 2), Limits: limits,
		Log: progress.New(io.Discard)}
	return p
}

func (p project) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) write(name string, data []byte) { p.check(os.WriteFile(name, data, 0o644)) }

func (p project) plan(entries string) (*Plan, error) {
	m, err := manifest.Parse("diffpress.yaml", []byte("pairs: ["+entries+"]"), nil)
	p.check(err)
	return p.Make(p.Context(), m)
}

func (p project) pairs(entries string) []*Pair {
	planned, err := p.plan(entries)
	p.check(err)
	return planned.Pairs
}

func TestEntriesBecomePairs(t *testing.T) {
	const chain = "npm/app/1.0.0...2.0.0 npm/app/2.0.0...3.0.0"
	for entries, want := range map[string]string{
		`{package: npm:app, range: ">=1"}`:                     chain,
		`{package: npm:app, versions: [1.0.0, 2.0.0, 3.0.0]}`:  chain,
		`{archives: "*.tgz"}`:                                  chain,
		`{archives: "*.tgz"}, {package: npm:app, range: "3"}`:  chain,
		`{package: npm:app, last: 1}`:                          "npm/app/2.0.0...3.0.0",
		`{package: npm:app, from: none, to: latest}`:           "npm/app/none...3.0.0",
		`{from: app-1.0.0.tgz, to: "npm:app@3.0.0", name: b}`:  "npm/b/1.0.0...3.0.0",
		`{from: app-1.0.0.tgz, to: app-3.0.0.tgz, slug: own}`:  "own",
		`{package: npm:gone, last: 1}, {archives: "app-1*.*"}`: "failed",
	} {
		var got []string
		for _, pair := range newProject(t).pairs(entries) {
			if pair.Err != nil {
				got = append(got, "failed")
			} else {
				got = append(got, pair.Address)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", entries, got, want)
		}
	}
}

func TestOneAddressHasOnePair(t *testing.T) {
	p := newProject(t)
	pairs := p.pairs(`{package: npm:app, range: ">=1", exclude: a, patches: false},
		{package: npm:app, from: 1.0.0, to: 2.0.0, exclude: [a, b], notes: Read.}`)
	if o := pairs[0].Options; len(pairs) != 2 || !slices.Equal(o.Exclude, []string{"a", "b"}) || !o.Patches ||
		o.Notes != "Read." {
		t.Errorf("%d pairs, the first with %+v", len(pairs), o)
	}
	if pairs[0].Next.Address != pairs[1].Address || pairs[1].Previous.Address != pairs[0].Address {
		t.Error("the pairs are not neighbours")
	}
	_, err := p.plan(`{from: none, to: app-1.0.0.tgz, slug: a}, {from: none, to: app-2.0.0.tgz, slug: A}`)
	if _, is := errors.AsType[manifest.Mistakes](err); !is {
		t.Errorf("two pairs at one address: got %v", err)
	}
}

func TestFetchingAndReadingLeaveThePlanAlone(t *testing.T) {
	p := newProject(t)
	pair := p.pairs(`{from: app-1.0.0.tgz, to: "npm:app@2.0.0"}`)[0]
	if p.server.Downloads() != 0 {
		t.Error("planning downloaded a release")
	}
	before := Fingerprint(pair)
	fetched, err := p.Fetch(t.Context(), pair)
	p.check(err)
	old, new, err := p.Read(t.Context(), fetched)
	p.check(err)
	if old.Release != fetched.From.Release || new.Release != fetched.To.Release || new.SHA256 == "" {
		t.Errorf("read %+v and %+v", old.Release, new.Release)
	}
	if Fingerprint(pair) != before {
		t.Errorf("the pair became %+v", pair)
	}
}

func TestFileThatChangesAfterPlanningIsRefused(t *testing.T) {
	p := newProject(t)
	fetched, err := p.Fetch(t.Context(), p.pairs(`{archives: "*.tgz"}`)[0])
	p.check(err)
	p.check(os.Rename("app-3.0.0.tgz", "app-2.0.0.tgz"))
	if _, _, err := p.Read(t.Context(), fetched); err == nil ||
		!strings.Contains(err.Error(), "app-2.0.0.tgz changed") {
		t.Errorf("got %v", err)
	}
}

func TestLockedPairListedAgainKeepsItsFiles(t *testing.T) {
	p := newProject(t)
	var pins [2]string
	for i, version := range []string{"1.0", "2.0"} {
		release := registrytest.Release{Ecosystem: ecosystem.PyPI, Name: "lib", Version: version}
		p.server.Publish(release)
		release.Variant = "sdist"
		pins[i] = "lib==" + version + " --hash=sha256:" + p.server.Publish(release).SHA256 + "\n"
	}
	p.write("old.txt", []byte(pins[0]))
	p.write("requirements.txt", []byte(pins[1]))
	p.write("loose.txt", []byte("lib==2.0\n"))
	const locked = "{lockfile: requirements.txt, since: old.txt}"
	pairs := p.pairs(`{package: pypi:lib, from: 1.0.0, to: 2.0, notes: Read.}, ` + locked)
	if len(pairs) != 1 || pairs[0].To.File != "lib-2.0.tar.gz" || pairs[0].Options.Notes != "Read." {
		t.Errorf("got %d pairs, the first %+v", len(pairs), pairs[0])
	}
	pairs = p.pairs(locked + ", {lockfile: loose.txt, since: old.txt}, {lockfile: loose.txt, since: none}, " +
		"{lockfile: requirements.txt, since: none}")
	if len(pairs) != 4 || !strings.HasPrefix(pairs[3].Address, pairs[2].Address+"-") {
		t.Errorf("got %d pairs, the last at %s", len(pairs), pairs[len(pairs)-1].Address)
	}
	if got, want := pairs[0].reviewCommand(""), "--artifact '{lib-1.0.tar.gz,lib-2.0.tar.gz}'"; !strings.HasSuffix(got,
		want) {
		t.Errorf("the command is %s", got)
	}
}

func TestALockFileGetsTheWheelThatPipTakes(t *testing.T) {
	p := newProject(t)
	const linux = "cp39-abi3-manylinux_2_17_x86_64"
	for _, version := range []string{"1.0", "2.0"} {
		line := "lib==" + version
		for _, tags := range []string{"py3-none-any", linux, "cp39-abi3-win_amd64"} {
			wheel := p.server.Publish(registrytest.Release{Ecosystem: ecosystem.PyPI, Name: "lib", Version: version, Variant: tags})
			line += " --hash=sha256:" + wheel.SHA256
		}
		p.server.Publish(registrytest.Release{Ecosystem: ecosystem.PyPI, Name: "lib", Version: version, Variant: "sdist"})
		p.write("requirements-"+version+".txt", []byte(line+"\n"))
	}
	pair := p.pairs("{lockfile: requirements-2.0.txt, since: requirements-1.0.txt}")[0]
	files := "{lib-1.0-" + linux + ".whl,lib-2.0-" + linux + ".whl}"
	if got := pair.reviewCommand(""); !strings.Contains(got, files) || pair.Use.OtherFiles != 2 {
		t.Errorf("got %s, and %d other files", got, pair.Use.OtherFiles)
	}
}
