package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/content/advisory"
	"diffpress/content/cache"
	"diffpress/content/git"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/review"
)

// sourceFlags say where packages come from, and how much of the machine they may take.
type sourceFlags struct {
	offline    bool
	jobs       int
	limits     []string
	registries []string
	mirrors    []string

	judgeAll bool           // give each pair a review, even if there is no reviews file
	proposal *plan.Proposal // the change that --since names, or nil
}

func (f *sourceFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.offline, "offline", false, "use the cache alone, and ask no registry")
	flags.IntVarP(&f.jobs, "jobs", "j", 0, "compare up to `N` pairs at once (default: one for each core)")
	flags.StringArrayVar(&f.limits, "limit", nil,
		"change a size limit, as `NAME=VALUE`: unpacked, entries, text, text_file, download or listing")
	flags.StringArrayVar(&f.registries, "registry", nil, "ask this registry, as `ECOSYSTEM=URL`")
	flags.StringArrayVar(&f.mirrors, "mirror", nil,
		"ask for the git repositories whose address starts so in another place, as `PREFIX=URL_OR_PATH`")
}

// apply lets the flags overrule the manifest.
func (f *sourceFlags) apply(m *manifest.Manifest) error {
	var mistakes []error
	if f.jobs < 0 {
		mistakes = append(mistakes, errors.New("--jobs cannot be negative"))
	} else if f.jobs == 0 {
		f.jobs = runtime.GOMAXPROCS(0)
	}
	for _, setting := range f.limits {
		name, value, _ := strings.Cut(setting, "=")
		if err := m.Limits.Set(name, value); err != nil {
			mistakes = append(mistakes,
				hint.With(fmt.Errorf("--limit %s: %w", setting, err), "write NAME=VALUE, such as unpacked=16GiB"))
		}
	}
	for _, setting := range f.registries {
		// The address may hold a password, so no message repeats the setting.
		name, address, _ := strings.Cut(setting, "=")
		eco, err := registry.ParseEcosystem(name)
		if err != nil {
			err = errors.New("it does not begin with an ecosystem")
		} else {
			err = registry.CheckAddress(address)
		}
		if err != nil {
			mistakes = append(mistakes,
				hint.With(fmt.Errorf("--registry: %w", err), "write ECOSYSTEM=URL, such as npm=https://npm.example/"))
		}
		m.Registries[eco] = address
	}
	for _, setting := range f.mirrors {
		prefix, target, _ := strings.Cut(setting, "=")
		if err := m.Mirrors.Add(prefix, target, "."); err != nil {
			mistakes = append(mistakes,
				hint.With(fmt.Errorf("--mirror: %w", err), "write PREFIX=URL_OR_PATH, such as https://github.com/=/srv/mirrors/"))
		}
	}
	if len(mistakes) > 0 {
		return usageError{errors.Join(mistakes...)}
	}
	return nil
}

// newPlanner joins the flags, the manifest and the user's settings. If asked to remember, it keeps what
// it learns about local archives in the cache. The caller closes the planner.
func (f *sourceFlags) newPlanner(m *manifest.Manifest, remember bool, log *progress.Log) (*plan.Planner, error) {
	if err := f.apply(m); err != nil {
		return nil, err
	}
	reviews, err := review.Load(m.Reviews)
	if err != nil {
		return nil, err
	}
	if reviews == nil && f.judgeAll {
		reviews = &review.File{}
	}
	identities := plan.NewIdentities(m.Limits.Archive, f.jobs)
	store, err := openCache()
	if err != nil && slices.ContainsFunc(m.Entries, needsCache) {
		return nil, err
	}
	if project, err := filepath.Abs(m.Dir); err == nil && store != nil && remember {
		identities.Remember(store, project)
	}
	home, _ := os.UserHomeDir() // without one there are no settings to read
	options := registry.Options{
		Cache: store, Environ: os.Environ(), Home: home, Dir: m.Dir, Root: string(os.PathSeparator),
		Registries: m.Registries, Offline: f.offline, UserAgent: "diffpress/" + programVersion(),
		Limits: m.Limits.Registry,
	}
	if rules := f.rules(); rules != nil {
		proposed := options
		proposed.ReadFile = rules.After
		proposed.Offline = true
		f.proposal.Registry = registry.New(proposed)
		options.ReadFile = rules.Before
	}
	client := registry.New(options)
	stall, err := client.Stall()
	if err != nil {
		return nil, usageError{err}
	}
	return &plan.Planner{
		Git:        &git.Client{Cache: store, Mirrors: m.Mirrors, Offline: f.offline, Env: os.Environ(), Stall: stall},
		Advisories: &advisory.Client{Registry: client, Cache: store, Offline: f.offline, Public: advisory.PublicService},
		Registry:   client, Identities: identities, Limits: m.Limits.Archive, Reviews: reviews, Log: log,
		Proposal: f.proposal,
	}, nil
}

// plan passes the plan of a command that builds no site to use.
func (f *sourceFlags) plan(
	ctx context.Context, m *manifest.Manifest, log *progress.Log, use func(*site.Workers, *plan.Plan) error,
) error {
	planner, err := f.newPlanner(m, false, log)
	if err != nil {
		return err
	}
	defer planner.Close()
	planned, err := planner.Make(ctx, m)
	if err != nil {
		return err
	}
	return use(site.NewWorkers(planner, f.jobs, log), planned)
}

// needsCache is false for files on disk, which can be compared even where there is no folder for a cache.
func needsCache(entry manifest.Entry) bool {
	if origin := entry.Options.Origin; origin.Wanted() && !origin.IsLocal() || entry.Options.Advisories.On {
		return true
	}
	_, isLockfile := entry.Source.(manifest.Lockfile)
	_, arePins := entry.Source.(manifest.Pins)
	return isLockfile || arePins || slices.ContainsFunc(entry.Source.Sides(), func(side manifest.Side) bool { return !side.IsLocal() })
}

func openCache() (*cache.Cache, error) {
	dir, err := cache.DefaultDir(os.Getenv, os.UserCacheDir)
	if err != nil {
		return nil, usageError{hint.With(fmt.Errorf("no folder for the cache: %w", err), "set DIFFPRESS_CACHE to one")}
	}
	return cache.New(dir), nil
}
