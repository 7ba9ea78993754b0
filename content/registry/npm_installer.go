package registry

import (
	"cmp"
	"path/filepath"
	"strings"

	"diffpress/content/ecosystem"
)

// installerOptions are what Yarn's or Bun's own files say, in a project that it installs. Their lock
// files name no registry, so these files are all that keeps a private name from the public one.
type installerOptions struct {
	indexes map[string]index // by scope, with its "@"; the default one is under ""
	keys    keyring

	readsNPMRC bool // a scope's registry in .npmrc then beats the default one here
}

// readInstallerOptions goes by the nearest lock file.
func readInstallerOptions(s *settings) (installerOptions, error) {
	o := installerOptions{indexes: map[string]index{}}
	var err error
	switch filepath.Base(s.nearest("yarn.lock", "bun.lock", "bun.lockb", "pnpm-lock.yaml", "package-lock.json")) {
	case "yarn.lock":
		err = o.readYarn(s)
	case "bun.lock", "bun.lockb":
		o.readsNPMRC = true
		err = o.readBun(s)
	}
	return o, err
}

// indexFor returns the registry of a scope. Where the installer's files name none, npm's settings count.
func (o installerOptions) indexFor(scope string, npm npmOptions) index {
	found := o.indexes[scope]
	if o.readsNPMRC {
		found = cmp.Or(found, npm[scope+":registry"])
	}
	return cmp.Or(found, o.indexes[""], npm[scope+":registry"], npm["registry"], publicIndex(ecosystem.NPM))
}

// addIndex keeps the first registry of each scope, so stronger settings must come first.
func (o *installerOptions) addIndex(scope, address, setting string) {
	if _, set := o.indexes[scope]; !set && address != "" {
		o.indexes[scope] = index{address: address, setting: setting}
		o.keys = append(o.keys, keysIn(address)...)
	}
}

// addKey ties a header to a scope's packages in its registry, since scopes may share one and have a token each.
func (o *installerOptions) addKey(scope, header string) {
	if header != "" {
		ix := cmp.Or(o.indexes[scope], o.indexes[""], publicIndex(ecosystem.NPM))
		o.keys = append(o.keys, keysFor(strings.TrimRight(ix.address, "/")+"/"+scope, header)...)
	}
}

// asScope adds the "@" that these files may leave out.
func asScope(name string) string { return "@" + strings.TrimPrefix(name, "@") }
