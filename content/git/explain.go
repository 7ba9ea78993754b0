package git

import (
	"errors"
	"io/fs"
	"os/exec"
	"strings"

	"diffpress/content/forge"
)

// A reason is a cause in our own words, fit to be published.
type reason string

func (r reason) Error() string { return string(r) }

const (
	errNoGit      reason = "git is not installed, or is not on the PATH"
	errOffline    reason = "the cache lacks that repository's commit, and the build is offline"
	errSlow       reason = "the repository's server is too slow; DIFFPRESS_TIMEOUT gives it more time"
	errBusy       reason = "the repository's server is busy or down, and stayed so over several attempts"
	errNoBlob     reason = "the repository lacks the content of a file, as a partial clone does; name its server's address instead"
	errTwice      reason = "the commit has two files of one name"
	errUnreadable reason = "git could not read the repository"

	// ErrNoFolder says that a commit lacks the directory that was asked for.
	ErrNoFolder reason = "the commit has no such folder"
)

// ErrNotAllowed is the answer to every question about a repository that may not be asked.
var ErrNotAllowed error = notAllowed{}

type notAllowed struct{}

func (notAllowed) Error() string {
	return "its repository is not on " + forge.Hosts() + ", and so was not asked"
}

func (notAllowed) Hint() string { return MirrorsHint }

// MirrorsHint says how to have a repository read that a stranger names.
const MirrorsHint = `to have it asked with your own git settings, name its host under "mirrors" in the manifest, ` +
	"or with --mirror PREFIX=URL_OR_PATH"

// complaints gives the cause behind some of git's words, the most telling first.
var complaints = []struct {
	words []string
	cause error
}{
	{[]string{"from promisor remote"}, errNoBlob},
	{[]string{"not our ref", "couldn't find remote ref", "unadvertised object"}, fs.ErrNotExist},
	{[]string{"could not read Username", "could not read Password", "Authentication failed", "Permission denied (", "error: 401", "error: 403"},
		reason("the repository is private or missing: its server asks for a password")},
	{[]string{"error: 429", "error: 500", "error: 502", "error: 503", "error: 504"}, errBusy},
	{[]string{"error: 30"}, reason("the repository has moved; give its new address with the setting “repository” or “mirrors”")},
	{[]string{"too slow", "timed out"}, errSlow},
	{[]string{"not found", "git repository", "cannot change to"}, reason("there is no repository at that place")},
	{[]string{"certificate", "Host key"}, reason("the repository's server is not trusted")},
	{[]string{"resolve host", "resolve proxy", "connect to"}, reason("the repository's server cannot be reached")},
	{[]string{"dubious ownership"}, reason("git does not trust the folder, which another user owns")},
	{[]string{"not allowed"}, reason("the repository's address has a protocol that is not allowed")},
	{[]string{"shallow"}, reason("the repository's server cannot give one commit alone")},
}

// explain words a failure anew, since git repeats a server's words, an address's secrets and this machine's paths.
func explain(err error) error {
	_, isOurs := errors.AsType[reason](err)
	switch {
	case err == nil, isOurs, err == fs.ErrNotExist, err == ErrNotAllowed:
		return err
	case errors.Is(err, exec.ErrNotFound):
		return errNoGit
	case errors.Is(err, ErrTooLarge):
		return reason("the repository is too large")
	}
	failure, isGits := errors.AsType[*complaint](err)
	if !isGits {
		return reason("the commit could not be stored or read")
	}
	for _, known := range complaints {
		for _, words := range known.words {
			if strings.Contains(failure.text, words) {
				return known.cause
			}
		}
	}
	return errUnreadable
}
