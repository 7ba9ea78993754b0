//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

func (p project) start(args ...string) *exec.Cmd {
	p.Helper()
	cmd := p.command("diffpress", args...)
	if err := cmd.Start(); err != nil {
		p.Fatal(err)
	}
	return cmd
}

// finishedPages counts the pages that the journal of a running build has as finished, and the assets.
func (p project) finishedPages() int {
	journal, _ := os.ReadFile(p.path("public/.diffpress/journal"))
	return bytes.Count(journal, []byte(`"key":`))
}

// expectWhole checks that every published file is that of one of the given sites.
func (p project) expectWhole(sites ...string) {
	p.Helper()
	files, err := readFolder(p.path("public"))
	if err != nil {
		p.Fatal(err)
	}
	for name, data := range files {
		whole := data == nil || strings.HasPrefix(name, ".diffpress/")
		for _, site := range sites {
			twin, err := os.ReadFile(filepath.Join(p.path(site), name))
			whole = whole || err == nil && bytes.Equal(data, twin)
		}
		if !whole {
			p.Errorf("%s is not whole", name)
		}
	}
}

// stalledProject has a build that cannot end: its last download stalls until the server is reset.
func stalledProject(t *testing.T) (project, *registrytest.Server) {
	server := registrytest.New(t)
	for n := range 5 {
		server.Publish(sampleRelease(ecosystem.NPM, "demo", fmt.Sprintf("1.%d.0", n)))
	}
	server.Fail("demo-1.4.0.tgz", registrytest.Always, registrytest.Stall())
	p := newProject(t)
	p.write("diffpress.yaml", fmt.Sprintf("registries: {npm: %q}\npairs: [{package: npm:demo, last: 4}]\n", server.Address(ecosystem.NPM)))
	return p, server
}

func TestNextBuildFinishesAStoppedOne(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			p, server := stalledProject(t)
			build := p.start("build")
			p.await("three pages", func() bool { return p.finishedPages() == 4 })
			build.Process.Signal(signal)
			build.Wait()
			if build.ProcessState.ExitCode() != status {
				t.Errorf("got %v, want status %d", build.ProcessState, status)
			}

			server.Reset()
			p.build("-o", "fresh")
			p.expectWhole("fresh")
			if output := p.build(); !strings.Contains(output, "4 pages (3 reused)") {
				t.Errorf("the finished pages were not reused: %s", output)
			}
			p.expectSame("public", "fresh")
		})
	}
}

func TestKilledBuildLeavesNothingBehindInTheNext(t *testing.T) {
	t.Parallel()
	p := newProject(t).withArchives(40)
	all, _ := os.ReadFile(p.path("diffpress.yaml"))
	p.write("other.yaml", "title: Other\n"+string(all))
	p.write("few.yaml", "pairs: [{from: demo-1.0.0.tgz, to: demo-1.1.0.tgz}]")
	p.build("-o", "all")
	p.build("other.yaml", "-o", "other")
	p.build("few.yaml", "-o", "few")

	for round, manifest := range []string{"diffpress.yaml", "other.yaml", "diffpress.yaml"} {
		before := p.finishedPages()
		build := p.start("build", manifest)
		ended := make(chan error, 1)
		go func() { ended <- build.Wait() }()
		p.await("some pages", func() bool { return p.finishedPages() > before+3*round+2 || len(ended) > 0 })
		build.Process.Kill()
		<-ended
		p.expectWhole("all", "other")
	}
	p.build("few.yaml")
	p.expectSame("public", "few")
}

func TestTwoBuildsDoNotMix(t *testing.T) {
	t.Parallel()
	p, server := stalledProject(t)
	p.write("other/a/file", "1")
	p.write("other/b/file", "2")
	p.write("other/diffpress.yaml", "pairs: [{from: a, to: b}]")
	first := p.start("build")
	p.await("three pages", func() bool { return p.finishedPages() == 4 })

	second := p.command("sh", "-c", "exec diffpress build other -o public 2>second.log")
	if err := second.Start(); err != nil {
		t.Fatal(err)
	}
	p.await("the second build to wait", func() bool {
		log, _ := os.ReadFile(p.path("second.log"))
		return bytes.Contains(log, []byte("Waiting for another build"))
	})
	if _, err := os.Stat(p.path("public/local")); err == nil {
		t.Error("the second build wrote while the first ran")
	}
	first.Process.Kill()
	first.Wait()
	server.Reset()
	if err := second.Wait(); err != nil {
		t.Fatal(err)
	}
	p.build("other", "-o", "fresh")
	p.expectSame("public", "fresh")
}

// A cap on file sizes makes writes fail part-way, as a full disk does.
func TestFailedWritesLeavePagesWhole(t *testing.T) {
	t.Parallel()
	p := newProject(t).withArchives(6)
	p.build()
	p.build("-o", "before")
	manifest, _ := os.ReadFile(p.path("diffpress.yaml"))
	p.write("diffpress.yaml", "title: After\n"+string(manifest))
	p.build("-o", "after")

	for _, blocks := range []int{1, 4, 8} {
		full := p.command("sh", "-c", fmt.Sprintf("ulimit -f %d; exec diffpress build", blocks))
		output, _ := full.CombinedOutput()
		if full.ProcessState.ExitCode() != 1 || !bytes.Contains(output, []byte("cannot write")) {
			t.Errorf("with %d blocks: %v: %s", blocks, full.ProcessState, output)
		}
		// The index alone may be new, to tell of the failures.
		os.Remove(p.path("public/index.html"))
		os.Remove(p.path("public/index.json"))
		p.expectWhole("before", "after")
	}
	p.build()
	p.expectSame("public", "after")
}

// BenchmarkManyPairs reports how the time and memory of a build grow from 200 pairs to 2,000.
func BenchmarkManyPairs(b *testing.B) {
	var seconds, memory [2]float64
	for i, pairs := range []int{200, 2000} {
		p := newProject(b).withArchives(pairs)
		for range b.N {
			os.RemoveAll(p.path("public"))
			os.RemoveAll(p.path("cache"))
			before := b.Elapsed()
			build := p.start("build")
			if err := build.Wait(); err != nil {
				b.Fatal(err)
			}
			seconds[i] += (b.Elapsed() - before).Seconds()
			memory[i] += float64(build.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(seconds[1]/seconds[0], "times-the-time")
	b.ReportMetric(memory[1]/memory[0], "times-the-memory")
}
