package lockfile

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"diffpress/content/registry"
)

const maxIncludes = 100

// pipOptions are those that only change how pip chooses, or what it checks.
var pipOptions = map[string]*rule{
	"--no-index": guard, "--require-hashes": guard, "--only-binary": guard,
	"--no-require-hashes": risk, "--no-binary": risk, "--trusted-host": risk,
	"--pre": addition, "--all-releases": addition, "--use-feature": addition,
	"--only-final": limit, "--prefer-binary": limit,
	"-C": ordinary, "--config-settings": ordinary,
}

// newExtraIndex returns a remark on a further place in which pip may look for any package.
func newExtraIndex(setting, address string) dependency {
	place := cmp.Or(hostOf(withoutVariables(address)), "another place")
	reason := "by " + Quote(setting) + ", pip may now take any package from " + place + ", which diffpress does not ask"
	return newIndexRemark(reason, withoutVariables(address), address)
}

// option reads a line of options, each written "-x VALUE", "-xVALUE", "--name VALUE" or "--name=VALUE".
func (r *requirements) option(file, line string) error {
	for words := strings.Fields(line); len(words) > 0; {
		option, value, _ := strings.Cut(words[0], "=")
		if !strings.HasPrefix(option, "--") && len(words[0]) > 2 {
			option = words[0][:2]
			value = words[0][2:]
		}
		words = words[1:]
		if value == "" && len(words) > 0 && !strings.HasPrefix(words[0], "-") {
			value = words[0]
			words = words[1:]
		}
		value = strings.Trim(value, `"'`)
		switch option {
		case "-r", "--requirement", "-c", "--constraint":
			if err := r.include(file, value, option == "-c" || option == "--constraint"); err != nil {
				return err
			}
		case "-e", "--editable":
			r.unnamed(value, "")
		case "-i", "--index-url":
			r.index = value
		case "--extra-index-url", "-f", "--find-links":
			r.dependencies = append(r.dependencies, newExtraIndex(option, value))
		case "--hash":
			return errors.New(`a hash stands alone: the line above must end with "\"`)
		default:
			// pip keeps gaining options, so only what cannot be one is an error.
			isOption := len(option) >= 4 && option[2] != '-' && strings.Trim(option, "-abcdefghijklmnopqrstuvwxyz") == ""
			if pipOptions[option] == nil && !isOption {
				return errors.New("this is not an option that diffpress knows")
			}
			r.dependencies = append(r.dependencies, field{option, value, cmp.Or(pipOptions[option], unknown)}.remark())
		}
	}
	return nil
}

// withoutVariables drops credentials that pip would take from the environment, and
// the whole address if more of it depends on that. To expand them would let a pull
// request send any secret to any host.
func withoutVariables(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	if credentials, host, found := strings.Cut(rest, "@"); found && strings.Contains(credentials, "${") {
		address = scheme + "://" + host
	}
	if strings.Contains(address, "${") {
		return ""
	}
	return address
}

// include reads only what is named like a requirements file, since its lines may be published.
func (r *requirements) include(file, target string, asConstraints bool) error {
	name := path.Join(path.Dir(file), strings.ReplaceAll(target, `\`, "/"))
	switch {
	case registry.IsURL(target):
		place := cmp.Or(hostOf(withoutVariables(target)), "an address")
		reason := "pip reads more requirements or constraints from " + place + ", which diffpress does not"
		r.dependencies = append(r.dependencies, newRemark("", unknown, reason, target))
		return nil
	case strings.Contains(target, ":") || path.IsAbs(target),
		!slices.Contains([]string{".txt", ".in", ".pip", ".lock"}, path.Ext(name)):
		reason := Quote(path.Base(name)) + " is not read: diffpress includes only .txt, .in, .pip and .lock files, " +
			"by a relative path"
		r.dependencies = append(r.dependencies, newRemark("", risk, reason, target+r.from.textDigest(name)))
		return nil
	case slices.Contains(r.read, inclusion{name, asConstraints}):
		return nil
	case len(r.read) > maxIncludes:
		return fmt.Errorf("more than %d files are included", maxIncludes)
	}
	text, err := r.from.text(name)
	if _, placed := err.(*fileError); placed {
		return err
	} else if err != nil {
		return fmt.Errorf("cannot include %q: %v", target, err)
	}
	return r.file(inclusion{name, asConstraints}, text)
}
