package license

import "testing"

func TestSpellingsOfALicence(t *testing.T) {
	for same, pairs := range map[bool][][2]string{
		true: {
			{"MIT OR Apache-2.0", "(Apache-2.0 OR MIT)"}, {"MIT/Apache-2.0", "Apache-2.0 or MIT"},
			{"Apache Software License | MIT License", "MIT AND Apache-2.0"}, {"BSD License", "BSD-3-Clause"},
			{"GPL-2.0", "GPL-2.0-only"}, {"GPL-2.0+", "GPL-2.0-or-later"},
			{"GNU General Public License v2 or later (GPLv2+)", "GPL-2.0-or-later"},
			{"GNU Library or Lesser General Public License (LGPL)", "LGPL-2.1-or-later"},
			{"Historical Permission Notice and Disclaimer (HPND)", "HPND"},
			{"(MIT OR ISC) AND Zlib", "Zlib AND (ISC OR MIT)"}, {"MIT OR (ISC OR Zlib)", "MIT OR ISC OR Zlib"},
		},
		false: {
			{"MIT OR Apache-2.0", "MIT AND Apache-2.0"}, {"MIT/Apache-2.0", "MIT AND Apache-2.0"},
			{"MIT OR Apache-2.0", "MIT"}, {"GPL-2.0-or-later", "GPL-2.0-only"}, {"GPL-2.0+", "GPL-2.0"},
			{"BSD-3-Clause", "BSD-2-Clause"}, {"MIT", "MIT-0"}, {"Apache-2.0 WITH LLVM-exception", "Apache-2.0"},
			{"(MIT OR ISC) AND Zlib", "MIT OR ISC AND Zlib"}, {"GPL-2.0 OR LGPL-3.0", "GPL-3.0 OR LGPL-2.0"},
		},
	} {
		for _, pair := range pairs {
			if Same(pair[0], pair[1]) != same || Same(pair[1], pair[0]) != same {
				t.Errorf("%q: want the same to be %v", pair, same)
			}
		}
	}
}
