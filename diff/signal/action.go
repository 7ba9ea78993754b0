package signal

import (
	"regexp"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff"
)

var (
	tokenByDefault = topic{NewCapability, Notice,
		"The input %s now holds a token or a secret by default, so the action gets it with no change in your workflow.",
		"The inputs %s now hold a token or a secret by default, so the action gets them with no change in your workflow."}
	tokenInStep = topic{id: NewCapability, level: Notice,
		sentence: "A step in %s now takes the workflow's token, with no change in your workflow."}
)

// secretExpression matches an expression that names the token or a secret, or a whole context that holds them.
var secretExpression = regexp.MustCompile(`(?i)\$\{\{(?:[^}]|\}[^}])*?(\bgithub\s*(\.\s*(token\b|\*)|\[|\))|\bsecrets\b)`)

// actionSecrets reports where an action newly helps itself to a secret.
func (r *release) actionSecrets() (findings []finding) {
	for _, action := range r.Info[diff.New].Actions() {
		old, existed := r.Info[diff.Old].Action(action.Target)
		had := map[string]bool{}
		if existed {
			for name, input := range old.Section("inputs").Fields() {
				had[strings.ToLower(name)] = secretExpression.MatchString(input.Get("default").Text)
			}
		}
		for name, input := range action.Section("inputs").Fields() {
			if value := input.Get("default"); secretExpression.MatchString(value.Text) && !had[strings.ToLower(name)] {
				findings = append(findings, finding{tokenByDefault, quote(name), r.place(action.Path, value.Line)})
			}
		}
		if line := lineWithSecret(action); line > 0 && !(existed && lineWithSecret(old) > 0) {
			findings = append(findings, finding{tokenInStep, action.Path, r.place(action.Path, line)})
		}
	}
	return findings
}

// lineWithSecret returns the line of the first step that names a secret, or 0.
func lineWithSecret(action pkginfo.Action) int {
	for _, step := range action.Steps() {
		for _, value := range step.Fields() {
			if value.Key != "steps" && secretExpression.MatchString(value.String()) {
				return value.Line
			}
		}
	}
	return 0
}
