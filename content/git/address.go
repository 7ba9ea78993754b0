package git

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// A Remote names a repository, and says on whose word it is asked.
type Remote struct {
	Address string // as git takes it, perhaps after "git+"; or a path
	// Stranger says that a package, a lock file or a workflow names it, and not the user. It is then asked only
	// through a mirror, or on a known forge over https with no credentials or settings, and follows no redirect.
	Stranger bool
}

// IsLocal reports whether an address is a path, by git's own rule: no colon comes before its first slash.
func IsLocal(address string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(address), "/")
	return !strings.Contains(first, ":") || filepath.IsAbs(address)
}

// folderOf returns the path that an address stands for, if it is a path or a file: URL.
func folderOf(address string) (path string, isFolder bool) {
	if path, isURL := strings.CutPrefix(address, "file://"); isURL {
		if drive := strings.TrimPrefix(path, "/"); filepath.VolumeName(drive) != "" {
			path = drive
		}
		return filepath.FromSlash(path), true
	}
	return address, IsLocal(address)
}

// Folder returns the folder of a repository on this machine that the user names: the one at that
// path or, as for git itself, the nearest that holds the path. It is "" for any other repository.
func (r Remote) Folder() string {
	path, isFolder := folderOf(strings.TrimPrefix(r.Address, "git+"))
	if !isFolder || r.Stranger {
		return ""
	}
	start, err := filepath.Abs(path)
	if err != nil || !exists(start) {
		return path
	}
	root, _ := Enclosing(start)
	return root
}

// Enclosing returns the nearest repository at or above an absolute path, or else that path.
func Enclosing(path string) (root string, found bool) {
	for dir := path; ; dir = filepath.Dir(dir) {
		if isRepository(dir) {
			return dir, true
		}
		if dir == filepath.Dir(dir) {
			return path, false
		}
	}
}

func isRepository(dir string) bool {
	return exists(filepath.Join(dir, ".git")) || exists(filepath.Join(dir, "HEAD")) && exists(filepath.Join(dir, "objects"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Name returns the repository's name as a package: its host and its path without ".git", or else its folder's name.
func (r Remote) Name() string {
	address := strings.TrimPrefix(r.Address, "git+")
	if path, isFolder := folderOf(address); isFolder {
		if folder := r.Folder(); folder != "" {
			path = folder
		}
		path = strings.TrimSuffix(path, string(filepath.Separator)+".git")
		return strings.TrimSuffix(filepath.Base(path), ".git")
	}
	address = cmp.Or(forgeAddress(address), withoutSecrets(address))
	_, rest, isURL := strings.Cut(address, "://")
	if !isURL { // user@host:path
		rest = strings.Replace(address, ":", "/", 1)
	}
	host, path, _ := strings.Cut(rest, "/")
	host = host[strings.LastIndex(host, "@")+1:]
	if name, first, _ := strings.Cut(host, ":"); strings.Trim(first, "0123456789") != "" { // npm's ssh://host:path
		host = name
		path = first + "/" + path
	}
	path = strings.TrimSuffix(strings.Trim(path, "/"), ".git")
	return strings.TrimSuffix(strings.ToLower(host)+"/"+path, "/")
}

// Public returns the address without its password and its query.
func (r Remote) Public() string {
	address := strings.TrimPrefix(r.Address, "git+")
	rest, isSSH := strings.CutPrefix(address, "ssh://")
	if user, _, named := strings.Cut(rest, "@"); isSSH && named && !strings.Contains(user, ":") {
		return address // ssh needs the user's name, and takes no password from an address
	}
	return withoutSecrets(address)
}

// withoutSecrets drops an address's user, password and query. An "@" in the path must not pass for the end of
// a password, or one host could pose as another.
func withoutSecrets(address string) string {
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		address, _, _ = strings.Cut(address, "?")
		return address
	}
	authority := rest[:strings.IndexAny(rest+"/", `/\?#`)]
	if _, err := url.Parse("//" + authority); err != nil && strings.HasPrefix(scheme, "http") {
		authority = rest // nobody can ask this; most likely its password has a slash
	}
	rest, _, _ = strings.Cut(rest[strings.LastIndex(authority, "@")+1:], "?")
	return scheme + "://" + rest
}

// RefFiles returns the files and folders in which a repository on this machine keeps its tags and branches.
func (r Remote) RefFiles() []string {
	dir := r.Folder()
	if dir == "" {
		return nil
	}
	if dotGit := filepath.Join(dir, ".git"); exists(dotGit) {
		dir = follow(dotGit, "gitdir:", dotGit) // in a linked working tree or a submodule, it is a file
	}
	files := []string{filepath.Join(dir, "HEAD")}
	common := follow(filepath.Join(dir, "commondir"), "", dir)
	for _, name := range []string{"refs", "packed-refs", "reftable"} {
		files = append(files, filepath.Join(common, name))
	}
	return files
}

// follow returns the folder that a file names after a prefix, or otherwise if there is no such file.
func follow(file, prefix, otherwise string) string {
	text, err := os.ReadFile(file)
	if err != nil {
		return otherwise
	}
	named := strings.TrimSpace(strings.TrimPrefix(string(text), prefix))
	if filepath.IsAbs(named) {
		return named
	}
	return filepath.Join(filepath.Dir(file), named)
}
