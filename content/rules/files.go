package rules

import (
	"regexp"

	"diffpress/content/document"
	"diffpress/content/manifest"
)

// A settingsFile is a kind of file that says where packages come from, what they may do, or how they are judged.
type settingsFile struct {
	names []string // how its path ends
	read  func(text string) ([]setting, error)
	rows  []row   // the first that matches a setting gives its effect
	rest  *effect // of any other setting; nil in a file that mostly holds other things
}

// A row's pattern is matched against "name=value", in any case.
type row struct {
	effect  *effect
	pattern string
}

// inert settings change nothing that is installed, or only what the lock file then shows.
var inert *effect

var settingsFiles = []settingsFile{
	{[]string{manifest.DefaultFile}, readYAML, []row{
		{judging, `^(registries|mirrors|reviews|exclude|advisories)\b`},
		{judging, `^pairs\.\[.*\]\.(registry|accept|exclude|advisories)\b`},
	}, nil},

	{[]string{".npmrc"}, readLines("="), []row{
		{inert, `^(package-lock|lockfile)=true$`},
		{unlocking, `^(package-lock|lockfile)=`},
		{guard, `^((ignore-scripts|strict-ssl|strict-allow-scripts|verify-store-integrity)=true|allow-[^=]*=(none|root|false))$`},
		{unguarding, `^(ignore-scripts|strict-ssl|strict-allow-scripts|verify-store-integrity)=`},
		{unguarding, `^(allow-|dangerously-|only-built)`},
		{place, `^[^=]*(registry|auth|password|username|proxy|cert|keyfile|config=)|^//|^(ca|cafile|key|prefix)\b`},
		{place, `^(git|script-shell|shell|node-options|node-gyp|(global-)?pnpmfile|disturl)=|^[^=]*(mirror|binary.host|\$\{)`},
		{inert, `^(save|engine-strict|fund|audit|loglevel|progress|update-notifier|message|tag|git-tag|sign-git|access)`},
		{inert, `^(provenance|init|fetch-|prefer-|link-workspace|shell-emulator|enable-pre-post|lockfile-version|before)`},
		{inert, `^[^=]*(peer|hoist|node-linker|dedupe|resolution-mode|release-age|workspace|package-manager)`},
	}, unknown},
	{[]string{".yarnrc"}, readLines(" \t"), []row{
		{guard, `^[^=]*(ignore-scripts|strict-ssl|frozen-lockfile)"?=true$`},
		{place, `^[^=]*(registry|auth|proxy|cafile|mirror|strict-ssl)`},
		{inert, `^(save-|version-|lastUpdateCheck|network-timeout|disable-self-update-check)`},
	}, unknown},
	{[]string{".yarnrc.yml"}, readYAML, []row{
		{guard, `^(enableScripts=false|(enableStrictSsl|enableHardenedMode|enableImmutableInstalls)=true|checksumBehavior=throw)$`},
		{unguarding, `^(enableScripts|enableStrictSsl|enableHardenedMode|enableImmutableInstalls|checksumBehavior)=`},
		{inert, `^[^=]*(npmPublish|npmAudit)|^(npmMinimalAgeGate|npmPreapprovedPackages)`},
		{place, `^(npm|http|unsafeHttp|caFile|networkSettings|injectEnvironmentFiles|lockfileFilename|approvedGit)`},
		{inert, `^(nodeLinker|nm|pnp|enable(GlobalCache|Telemetry|Colors|Hyperlinks|InlineBuilds|Timers|Tips)|compression)`},
		{inert, `^(logFilters|packageExtensions|catalog|default|supportedArchitectures|prefer|changeset|init)`},
	}, unknown},
	{[]string{"pnpm-workspace.yaml"}, readYAML, []row{
		{trust, `^(onlyBuiltDependencies=|allowBuilds\..*=true$)`},
		{guard, `^(neverBuiltDependencies=|ignoreScripts=true$)`},
		{unlocking, `^lockfile=false$`},
		{unguarding, `^(dangerously[^=]*=true|(verifyStoreIntegrity|strictSsl)=false)$`},
		{place, `^(registry|registries|namedRegistries|onlyBuiltDependenciesFile|pnpmfile|scriptShell|nodeOptions)\b`},
		{unknown, `^configDependencies\b`},
	}, nil},
	{[]string{"bunfig.toml"}, readWith(document.TOML), []row{
		{place, `^install\.(registry|scopes|ca|cafile)\b`},
		{guard, `^install\.(security\.scanner=|(frozenLockfile|ignoreScripts)=true$)`},
	}, nil},
	{[]string{"package.json"}, readWith(document.JSON), []row{
		{trust, `^(trustedDependencies|pnpm\.onlyBuiltDependencies)=`},
		{trust, `^((allowScripts|pnpm\.allowBuilds)\..*|dependenciesMeta\..*\.built)=true$`},
		{guard, `^(pnpm\.neverBuiltDependencies=|dependenciesMeta\..*\.built=false$)`},
	}, nil},

	{[]string{"pip.conf", "pip.ini"}, readLines("=:"), []row{
		{inert, `^\w*\.(timeout|retries|progress.bar|disable.pip.version.check|no.cache.dir|quiet|verbose)=`},
		{guard, `^\w*\.(require.hashes=true$|only.binary=)`},
	}, place},
	{[]string{"uv.toml"}, readWith(document.TOML), []row{
		{place, `^(pip\.)?` + uvPlaces},
		{guard, `^(pip\.)?` + uvGuards},
	}, nil},
	{[]string{"pyproject.toml"}, readWith(document.TOML), []row{
		{inert, `^tool\.uv\.index\.[^=]*\.publish-url=`},
		{place, `^tool\.uv\.(pip\.)?` + uvPlaces},
		{guard, `^tool\.uv\.(pip\.)?` + uvGuards},
		{place, `^tool\.(poetry|pdm)\.source\.`},
	}, nil},
	{[]string{"pdm.toml"}, readWith(document.TOML), []row{{place, `^pypi\.`}}, nil},
	{[]string{"poetry.toml"}, readWith(document.TOML), []row{
		{place, `^(certificates|http-basic)\.`},
		{guard, `^installer\.only-binary=`},
	}, nil},
	{[]string{"Pipfile"}, readWith(document.TOML), []row{{place, `^source\.`}}, nil},

	{[]string{".cargo/config.toml", ".cargo/config"}, readWith(document.TOML), []row{
		{place, `^(source|registries|registry|patch|paths|include|credential-alias|http\.(proxy|cainfo))\b`},
	}, nil},
	{[]string{".bundle/config"}, readYAML, []row{
		{guard, `^BUNDLE_(FROZEN|DEPLOYMENT)=true$`},
		{unguarding, `^BUNDLE_DISABLE_CHECKSUM_VALIDATION=true$`},
		{inert, `^BUNDLE_(BUILD|GEM)__`},
		{place, `^BUNDLE_([^=]*__|SSL_|GEMFILE|LOCALHOST)`},
	}, nil},
	{[]string{".mvn/settings.xml"}, readWith(document.XML), nil, place},
	{[]string{".mvn/maven.config"}, readLines("= \t"), []row{
		{place, `^(-g?s|--(global-)?settings|-D[^=]*(repo|proxy|ssl))`},
	}, nil},
}

const (
	uvPlaces = `((extra-)?index|find-links|no-index|allow-insecure-host|trusted-host|https?-proxy|sources\.[^=]*\.index=)`
	uvGuards = `((no-build|require-hashes)=true$|only-binary=)`
)

// classifier returns the function that gives a setting's effect.
func (f settingsFile) classifier() func(setting) *effect {
	patterns := make([]*regexp.Regexp, len(f.rows))
	for i, row := range f.rows {
		patterns[i] = regexp.MustCompile("(?is)" + row.pattern)
	}
	return func(s setting) *effect {
		for i, pattern := range patterns {
			if pattern.MatchString(s.name + "=" + s.value) {
				return f.rows[i].effect
			}
		}
		return f.rest
	}
}
