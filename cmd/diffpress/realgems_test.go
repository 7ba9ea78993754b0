package main

import (
	"os/exec"
	"strings"
	"testing"
)

// packGems has RubyGems pack two versions of a gem from real sources: those of Ruby's own library.
const packGems = `require "fileutils"
require "rubygems/package"
{"1.0" => %w[optparse.rb optparse/*.rb set.rb], "1.1" => %w[optparse.rb optparse/time.rb net/*.rb]}.each do |version, globs|
  target = File.expand_path("kit-#{version}.gem")
  Dir.chdir(RbConfig::CONFIG["rubylibdir"]) do
    spec = Gem::Specification.new("kit", version) do |s|
      s.files, s.summary, s.authors, s.require_paths = Dir[*globs], "Kit", ["diffpress"], ["."]
      s.add_dependency("logger", "~> #{version}")
    end
    Gem::Package.build(spec, true, false, target)
  end
  Gem::Package.new(target).extract_files(File.expand_path(version))
end`

func TestGemsThatRubyGemsPacks(t *testing.T) {
	if _, err := exec.LookPath("ruby"); err != nil {
		t.Skip("ruby is not on PATH; .ci/setup.d/registry.sh installs it")
	}
	p := newProject(t)
	run := func(program string, args ...string) string {
		output, err := p.command(program, args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v: %s", program, err, output)
		}
		return string(output)
	}
	run("ruby", "-e", packGems)
	run("diffpress", "diff", "kit-1.0.gem", "kit-1.1.gem", "-o", "kit.patch")
	run("git", "-C", "1.0", "apply", "--whitespace=nowarn", "../kit.patch")
	p.expectSame("1.0", "1.1")
	if got := run("diffpress", "diff", "kit-1.0.gem", "kit-1.1.gem", "--format", "json", "-o", "-"); !strings.Contains(got, "> 1.1") {
		t.Errorf("the dependency's change is not in\n%.2000s", got)
	}
}
