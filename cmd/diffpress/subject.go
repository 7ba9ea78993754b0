package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/registry"
)

// subjectFlags say what diff and review compare: one pair, or what changed in lock files.
type subjectFlags struct {
	sourceFlags
	entry        manifest.Entry
	choice       manifest.Choice
	selection    registry.Selection
	lockfiles    []string
	since, until string
	reviews      string
	isGiven      func(flag string) bool
}

func (f *subjectFlags) register(cmd *cobra.Command) {
	f.sourceFlags.register(cmd)
	flags := cmd.Flags()
	f.entry.Options = manifest.DefaultOptions()
	f.entry.AddFlags(flags)
	f.isGiven = flags.Changed
	flags.StringVar(&f.choice.Artifact, "artifact", "", "choose among a release's files by `GLOB`")
	flags.StringVar(&f.choice.Tags, "tags", "", "the `PATTERN` of a git repository's tags, with * for the version")
	flags.StringVar(&f.entry.Name, "name", "", "call the package `NAME`")
	flags.BoolVar(&f.selection.Prereleases, "prereleases", false, `let "latest" be a pre-release`)
	flags.StringArrayVar(&f.lockfiles, "lockfile", nil,
		"compare every package that changed in the lock `FILE` (default: in each that git says has changed)")
	flags.StringVar(&f.since, "since", "",
		`the lock file's older state: a git `+"`REV`"+`ision, "REV..." for the merge base, or the path of a copy`)
	flags.StringVar(&f.until, "until", "", "its newer state, as a `REV`ision or a path (default: the file as it is)")
	flags.StringVar(&f.reviews, "reviews", "", "the reviews `FILE` (default: "+manifest.ReviewsFile+")")
}

func (f *subjectFlags) ofLockfiles() bool {
	return f.lockfiles != nil || f.since != "" || f.until != ""
}

// parse checks the flags, and reads the arguments as a manifest's entry would have them.
func (f *subjectFlags) parse(args []string) (err error) {
	for _, glob := range slices.Concat([]string{f.choice.Artifact}, f.entry.Exclude, f.entry.Uses) {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	if f.isGiven("advisory-source") {
		if f.entry.Advisories, err = manifest.AdvisoriesFrom(f.entry.Advisories.Source, "."); err != nil {
			return fmt.Errorf("--advisory-source: %w", err)
		}
	}
	if f.isGiven("since") && f.since == "" {
		return hint.With(errors.New("--since is empty"), "if it comes from a variable, see that this is set")
	}
	if from, to, isRange := strings.Cut(f.since, ".."); isRange && isRevisionName(from) && isRevisionName(to) {
		return hint.With(fmt.Errorf("--since takes one revision, and %q is a range", f.since),
			fmt.Sprintf(`write "--since %s --until %s"`, from, to))
	}
	if !f.ofLockfiles() {
		f.entry.Source, err = f.pair(args)
		return err
	}
	if f.since == "" || len(args) > 0 || f.choice != (manifest.Choice{}) || f.entry.Name != "" {
		return errors.New("--lockfile and --since go together, and with no arguments, --artifact, --tags or --name")
	}
	names := map[string]bool{}
	for i, path := range f.lockfiles {
		f.lockfiles[i] = filepath.Clean(path)
		names[filepath.Base(path)] = true
		if err := lockfile.CheckName(path); err != nil && manifest.PinsFile(".", path) == "" {
			return err
		}
	}
	slices.Sort(f.lockfiles)
	f.lockfiles = slices.Compact(f.lockfiles)
	for _, state := range []string{f.since, f.until} {
		// A folder of copies has room for one lock file of each name.
		if info, err := os.Stat(state); err == nil && len(f.lockfiles) > 1 &&
			(!info.IsDir() || len(names) < len(f.lockfiles)) {
			return hint.With(fmt.Errorf("%s cannot be a copy of each of these lock files", state),
				"name a git revision, or compare one lock file at a time")
		}
	}
	return nil
}

// isRevisionName tells an end of "a..b" from what stands beside the dots of a path or of "a...".
func isRevisionName(word string) bool { return word != "" && strings.Trim(word, `./\`) == word }

func (f *subjectFlags) pair(args []string) (manifest.Source, error) {
	if len(args) != 2 && len(args) != 3 {
		return nil, fmt.Errorf("want two arguments (OLD NEW) or three (PACKAGE FROM TO), not %d", len(args))
	}
	f.choice.Directory = f.entry.Origin.Directory
	texts := args[len(args)-2:]
	var sides [2]manifest.Side
	for i, text := range texts {
		var err error
		if len(args) == 3 && text != manifest.None {
			sides[i], err = f.version(args[0], text)
		} else {
			sides[i], err = manifest.ParseSide(text, ".", f.choice)
		}
		if _, isPackage := sides[i].(manifest.Versioned); err != nil && isPackage && len(args) == 2 {
			err = hint.With(err, "write PACKAGE FROM TO, with a space between the versions, or both sides as PACKAGE@VERSION")
		}
		if err != nil {
			return nil, err
		}
	}
	if sides[1] == (manifest.Nothing{}) {
		return nil, errors.New(`only the older side can be "none"`)
	}
	pair := manifest.Pair{From: sides[0], To: sides[1], Selection: f.selection}
	if err := pair.ReadReviewed(texts[0]); err != nil {
		return nil, err
	}
	// --directory is a git side's folder if there is such a side, and else that of a release in its repository.
	if name, _ := (manifest.Choice{Directory: f.choice.Directory}).Unused(pair.Sides()); name == "" {
		f.entry.Origin.Directory = ""
	}
	if name, why := (manifest.Choice{Tags: f.choice.Tags}).Unused(pair.Sides()); name != "" {
		return nil, fmt.Errorf("--%s %s", name, why)
	}
	return pair, nil
}

// version returns one version of the named package.
func (f *subjectFlags) version(name, version string) (manifest.Side, error) {
	pkg, err := manifest.ParsePackage(name, ".", f.choice)
	if err != nil {
		return nil, err
	}
	if pkg.Named().Version != "" {
		return nil, hint.With(fmt.Errorf("%s has a version of its own", name),
			"leave it out, or write both sides as PACKAGE@VERSION")
	}
	version = pkg.Named().Package.Ecosystem.CleanVersion(version)
	if version == "" {
		return nil, errors.New("a version is empty")
	}
	return pkg.At(version), nil
}

// manifest returns what the command line stands for. Nearby is the manifest
// in the current folder, or nil; it says where the reviews, the registries, the mirrors and the advisories are.
func (f *subjectFlags) manifest(ctx context.Context, nearby *manifest.Manifest) (m *manifest.Manifest, err error) {
	m = manifest.Of()
	if f.reviews != "" {
		m.Reviews = f.reviews
	} else if nearby != nil {
		m.Reviews = nearby.Reviews
	}
	if nearby != nil {
		m.Registries = nearby.Registries // or a private name would go to the public one
		m.Mirrors = nearby.Mirrors
		m.Advisories = nearby.Advisories
	}
	if isTurnedOff := f.isGiven("advisories") && !f.entry.Advisories.On; !isTurnedOff {
		f.entry.Advisories = f.entry.Advisories.Or(m.Advisories)
	}
	var files []lockfile.File
	pins := manifest.Pins{Since: f.since, Until: f.until}
	for _, path := range f.lockfiles {
		if file := manifest.PinsFile(".", path); file != "" {
			pins.Files = append(pins.Files, file)
		} else {
			files = append(files, lockfile.File{Path: path})
		}
	}
	if !f.ofLockfiles() {
		m.Entries = []manifest.Entry{f.entry}
	} else if f.lockfiles == nil {
		files, err = lockfile.Changed(ctx, ".", f.since, f.until)
		if err != nil {
			return nil, usageError{err}
		}
	}
	for _, file := range files {
		f.entry.Source = manifest.Lockfile{
			Path: filepath.FromSlash(file.Path), Was: filepath.FromSlash(file.Was), Since: f.since, Until: f.until,
			Followed: file.Followed,
		}
		m.Entries = append(m.Entries, f.entry)
	}
	if f.ofLockfiles() && f.lockfiles == nil || pins.Files != nil {
		f.entry.Source = pins
		m.Entries = append(m.Entries, f.entry)
	}
	return m, nil
}
