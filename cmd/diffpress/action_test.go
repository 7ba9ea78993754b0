package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

// A compositeAction is as much of action.yml as it takes to run its shell steps.
type compositeAction struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []actionStep }
}

type actionStep struct {
	ID, Name, If, Run, Shell string
	Env                      map[string]string
	Dir                      string `yaml:"working-directory"`
}

// An actionJob stands for one job of a workflow. Steps that use other actions are left out.
type actionJob struct {
	t         *testing.T
	action    compositeAction
	temp      string
	workspace string
	env       []string
	restored  bool // the program is in temp, as if from the cache
}

// An actionRun is what one use of the action leaves.
type actionRun struct {
	failed       bool
	log, summary string
	outputs      map[string]string
}

func (job *actionJob) use(inputs map[string]string) actionRun {
	t := job.t
	files := job.t.TempDir()
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]string{
		"github.action_path": root, "github.event.pull_request.number": "7", "github.event.pull_request.head.sha": "c0ffee",
		"steps.program.outputs.cache-hit": fmt.Sprint(job.restored),
	}
	for name, input := range job.action.Inputs {
		values["inputs."+name] = input.Default
	}
	for name, value := range inputs {
		values["inputs."+name] = value
	}
	expand := func(text string) string {
		if name, ok := strings.CutPrefix(text, "${{ "); ok {
			return values[strings.TrimSuffix(name, " }}")]
		}
		return text
	}

	var result actionRun
	summary := filepath.Join(files, "summary")
	output := filepath.Join(files, "output")
	putFile(t, summary, "")
	for _, step := range job.action.Runs.Steps {
		if step.Run == "" || result.failed || !holds(step.If, values) {
			continue
		}
		putFile(t, output, "")
		shell := exec.Command(step.Shell, "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		shell.Dir = job.workspace
		shell.Env = job.env
		if step.Dir != "" { // such steps build the program, with this machine's Go settings
			shell.Dir = expand(step.Dir)
			shell.Env = os.Environ()
		}
		shell.Env = append(shell.Env, "RUNNER_TEMP="+job.temp, "GITHUB_OUTPUT="+output, "GITHUB_STEP_SUMMARY="+summary)
		for name, value := range step.Env {
			shell.Env = append(shell.Env, name+"="+expand(value))
		}
		log, err := shell.CombinedOutput()
		result.log += string(log)
		result.failed = err != nil
		for line := range strings.Lines(fileText(t, output)) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			values["steps."+step.ID+".outputs."+name] = value
		}
	}
	digest := values["steps.source.outputs.digest"]
	version := values["steps.source.outputs.go"]
	if values["steps.run.outputs.status"] != "" && (len(digest) < 40 || strings.Count(version, ".") != 1) {
		t.Errorf("the source has the digest %q and wants Go %q, which must leave the patch open", digest, version)
	}
	result.summary = fileText(t, summary)
	result.outputs = map[string]string{}
	for name, output := range job.action.Outputs {
		result.outputs[name] = expand(output.Value)
	}
	return result
}

// holds works out a step's condition, which is comparisons joined by &&.
func holds(condition string, values map[string]string) bool {
	for comparison := range strings.SplitSeq(condition, " && ") {
		if words := strings.Fields(comparison); len(words) > 0 && (values[words[0]] == strings.Trim(words[2], "'")) != (words[1] == "==") {
			return false
		}
	}
	return true
}

func (r actionRun) expect(t *testing.T, failed bool, status, inSummary string) {
	t.Helper()
	if r.failed != failed || r.outputs["status"] != status || !strings.Contains(r.summary, inSummary) {
		t.Fatalf("failed: %v, with %q; want %v, status %s and %q in the summary\n%s\n%s", r.failed, r.outputs, failed, status, inSummary, r.log, r.summary)
	}
}

func newActionJob(t *testing.T, programs ...string) *actionJob {
	for _, program := range append(programs, "bash") {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s on PATH", program)
		}
	}
	job := &actionJob{t: t, temp: t.TempDir(), workspace: t.TempDir(), env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}}
	if err := yaml.Unmarshal([]byte(fileText(t, "../../action.yml")), &job.action); err != nil {
		t.Fatal(err)
	}
	return job
}

func TestActionSteps(t *testing.T) {
	job := newActionJob(t, "git", "go")
	registry := registrytest.New(t)
	job.env = append(job.env, "npm_config_registry="+registry.Address(ecosystem.NPM))
	for _, step := range job.action.Runs.Steps {
		for _, value := range step.Env {
			if value == "${{ inputs.token }}" && step.If != "inputs.comment != ''" {
				t.Errorf("the step %q sees the token", step.Name)
			}
		}
		if strings.Contains(step.Run, "${{") {
			t.Errorf("the step %q splices a value into its script; pass it through env", step.Name)
		}
	}
	initInto(t, job.workspace, 0)
	first := job.use(nil)
	first.expect(t, false, "0", "harbour-sdk")
	whole := filesUnder(t, os.DirFS(first.outputs["site"]))
	job.restored = true

	t.Run("fail-on", func(t *testing.T) {
		job.t = t
		job.use(map[string]string{"fail-on": "high"}).expect(t, true, "3", "install-hook")
		job.use(map[string]string{"fail-on": "high", "keep-going": "true"}).expect(t, false, "3", "install-hook")
	})

	t.Run("keep-going", func(t *testing.T) {
		job.t = t
		const name = "it's $HOME; a manifest.yaml"
		inputs := map[string]string{"manifest": name, "output": "my site", "keep-going": "true"}
		putFile(t, filepath.Join(job.workspace, name), "pairs:\n  - {package: npm:absent, from: 1.0.0, to: 2.0.0}\n")
		job.use(inputs).expect(t, false, "1", "absent")

		putFile(t, filepath.Join(job.workspace, name), "pears: []\n")
		wrong := job.use(inputs)
		wrong.expect(t, true, "2", "")
		if wrong.outputs["site"] != "" || wrong.summary != "" {
			t.Errorf("a wrong manifest passes on the earlier build: %+v", wrong)
		}
	})

	t.Run("shards", func(t *testing.T) {
		job.t = t
		merge := map[string]string{"merge": "shards", "output": filepath.Join(t.TempDir(), "merged"), "keep-going": "true"}
		job.use(map[string]string{"shard": "1/2", "output": "shards/shard-1"}).expect(t, false, "0", "")
		job.use(merge).expect(t, true, "2", "")
		job.use(map[string]string{"shard": "2/2", "output": "shards/shard-2"}).expect(t, false, "0", "")
		job.use(merge).expect(t, false, "0", "harbour-sdk")
		if !maps.Equal(filesUnder(t, os.DirFS(merge["output"])), whole) {
			t.Error("the merged shards differ from one build")
		}
		merge["merge"] = "alone"
		job.use(map[string]string{"shard": "1/1", "output": "alone"}).expect(t, false, "0", "")
		job.use(merge).expect(t, false, "0", "harbour-sdk")
	})

	t.Run("lockfile", func(t *testing.T) {
		job.t = t
		const lockfile = "the app's/package-lock.json"
		for _, version := range []string{"1.0.0", "1.1.0"} {
			artifact := registry.Publish(registrytest.Release{Ecosystem: ecosystem.NPM, Name: "rope", Version: version, Files: map[string]string{"index.js": "// " + version + "\n"}})
			putFile(t, filepath.Join(job.workspace, lockfile),
				fmt.Sprintf(`{"lockfileVersion": 3, "packages": {"": {}, "node_modules/rope": {"version": %q, "resolved": %q}}}`, version, artifact.URL))
			// The workflow is committed too. As a new file, it would have its actions asked for on GitHub.
			commit := exec.Command("bash", "-c", `git init -q && git add "$0" .github && git -c user.name=test -c user.email=test@example.org commit -qm lock`, lockfile)
			commit.Dir = job.workspace
			commit.Env = job.env
			if out, err := commit.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
		}
		before := filesUnder(t, os.DirFS(job.workspace))
		review := job.use(map[string]string{"lockfile": lockfile, "since": "HEAD^1"})
		review.expect(t, false, "0", "rope")
		if patch := fileText(t, filepath.Join(review.outputs["site"], "npm/rope/1.0.0...1.1.0/changes.patch")); !strings.Contains(patch, "+// 1.1.0") {
			t.Error("the patch lacks the changed line")
		}
		if index := fileText(t, filepath.Join(review.outputs["site"], "index.json")); !strings.Contains(index, "not sent to OSV") || !strings.Contains(index, `"origin"`) {
			t.Errorf("advisories and origin are not on by default: %s", index)
		}
		bare := job.use(map[string]string{"lockfile": "changed", "since": "HEAD^1", "patches": "false", "advisories": "false", "origin": "false"})
		bare.expect(t, false, "0", "rope")
		if index := fileText(t, filepath.Join(bare.outputs["site"], "index.json")); !strings.Contains(index, "turned off") || strings.Contains(index, `"origin"`) {
			t.Errorf("advisories or origin are not turned off: %s", index)
		}
		if patches, _ := filepath.Glob(filepath.Join(bare.outputs["site"], "npm/rope/*/changes.patch")); patches != nil {
			t.Errorf("patches are written, though they are turned off: %v", patches)
		}
		if run := job.use(map[string]string{"lockfile": "changed", "since": "HEAD^1", "uses": "**/*.json\nsrc/["}); !strings.Contains(run.log, `"src/[" is not a valid glob`) {
			t.Errorf("the globs are not passed on: %+v", run)
		}
		job.use(map[string]string{"uses": "src/**"}).expect(t, true, "", "")
		job.use(map[string]string{"lockfile": "changed", "since": "HEAD", "fail-on": "high,unreviewed"}).expect(t, false, "0", "\nNo package changed.\n")

		// Without a secret, only a run with nothing to look up passes.
		job.env = append(job.env, "NPM_TOKEN=set", "PIP_INDEX_URL=")
		const required = "NPM_TOKEN, PIP_INDEX_URL"
		registry.Reset()
		job.use(map[string]string{"lockfile": "changed", "since": "HEAD", "require-env": required}).expect(t, false, "0", "No package")
		for _, lockfile := range []string{"changed", ""} {
			run := job.use(map[string]string{"lockfile": lockfile, "since": "HEAD^1", "require-env": required, "keep-going": "true"})
			run.expect(t, true, "", "")
			if !strings.Contains(run.log, "PIP_INDEX_URL is empty") || len(registry.Requests()) > 0 {
				t.Errorf("without a secret: %+v, and the requests %v", run, registry.Requests())
			}
		}
		if !maps.Equal(filesUnder(t, os.DirFS(job.workspace)), before) {
			t.Error("the action changed the workspace")
		}
		if alone := job.use(map[string]string{"lockfile": lockfile}); !alone.failed || !strings.Contains(alone.log, "needs the input since") {
			t.Errorf("without since: %+v", alone)
		}
	})
}
