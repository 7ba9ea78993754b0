package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// patience is how long Wait gives a page, on a machine that may be busy.
const patience = 20 * time.Second

// A Tab shows the pages of one site. Its methods end the test when they fail.
type Tab struct {
	t      testing.TB
	driver driver
	site   string
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Open loads the page at path, from the site's root. If only the fragment is new, the page stays.
func (tab *Tab) Open(path string) {
	tab.t.Helper()
	address := tab.site + path
	page, _, hasFragment := strings.Cut(address, "#")
	if hasFragment && Eval[string](tab, `location.href.split("#")[0]`) == page {
		tab.check(tab.driver.navigate(address))
		return
	}
	tab.replacePage(func() error { return tab.driver.navigate(address) })
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.replacePage(tab.driver.reload)
}

// replacePage runs load, and returns once another of the site's documents is complete. Firefox's own word is not
// enough: it takes any change that the old page makes to its history for the end of the loading. And between the
// two pages it shows a blank one, which is complete from the start.
func (tab *Tab) replacePage(load func() error) {
	tab.t.Helper()
	Eval[bool](tab, "window.isOld = true")
	tab.check(load())
	tab.Wait(`!window.isOld && location.href !== "about:blank" && document.readyState === "complete"`)
}

// Back goes to the page before.
func (tab *Tab) Back() {
	tab.t.Helper()
	tab.check(tab.driver.back())
}

// Leave lets go of the page.
func (tab *Tab) Leave() {
	tab.t.Helper()
	tab.check(tab.driver.navigate("about:blank"))
	tab.Wait(`location.href === "about:blank"`)
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
// It may be a string, a number, a boolean or an array of those.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	data, err := tab.driver.evaluate(expression)
	tab.check(err)
	var value T
	tab.check(json.Unmarshal(data, &value))
	return value
}

// whereabouts helps to explain a failure: the address, the scroll position, and what is in the middle of the screen.
const whereabouts = `[location.href, scrollY,
	document.elementFromPoint(innerWidth / 2, innerHeight / 2).textContent.slice(0, 200)]`

// Wait returns once a JavaScript expression is truthy. Until then it may also throw.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		value, err := tab.driver.evaluate("Boolean(" + expression + ")")
		if string(value) == "true" {
			return
		} else if time.Since(start) > patience {
			state, _ := tab.driver.evaluate(whereabouts)
			tab.t.Fatalf("never true (error: %v): %s\nthe page is at %s", err, expression, state)
		}
	}
}

// aim is true once the element's middle, clickAt, is on the screen and uncovered. The page may still move before
// the click arrives, so it also sets a guard, which swallows a click on anything else and then leaves clickMissed true.
const aim = `(e => {
	if (!e) return false;
	const box = e.getClientRects()[0];
	window.clickAt = box ? [box.x + box.width / 2, box.y + box.height / 2] : [-1, -1];
	if (!e.contains(document.elementFromPoint(...clickAt))) return void e.scrollIntoView({block: "center"});
	window.clickGuard?.abort();
	window.clickGuard = new AbortController();
	window.clickMissed = false;
	for (const type of ["pointerdown", "click"]) addEventListener(type, event => {
		const hit = e.contains(event.target);
		clickMissed = !hit || type !== "click";
		if (!hit) event.preventDefault(), event.stopImmediatePropagation();
		if (type === "click") clickGuard.abort();
	}, {capture: true, signal: clickGuard.signal});
	return true;
})(document.querySelector(%q))`

// Click waits for the first element that selector matches, and clicks its middle with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	for range 10 {
		tab.Wait(fmt.Sprintf(aim, selector))
		at := Eval[Point](tab, "clickAt")
		tab.Drag(at, at)
		// This fails if the click has led to another page.
		if missed, _ := tab.driver.evaluate("clickMissed"); string(missed) != "true" {
			return
		}
	}
	tab.t.Fatalf("%s keeps moving from under the mouse", selector)
}

// A Point is x and y in the viewport.
type Point = [2]float64

// Drag moves the mouse with its button held. Between equal points that is a click.
func (tab *Tab) Drag(from, to Point) {
	tab.t.Helper()
	tab.check(tab.driver.drag(from, to))
}

// Press types keys into whatever has the focus.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	for _, key := range keys {
		tab.check(tab.driver.press(key))
	}
}

// Resize sets the size of the viewport.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.check(tab.driver.resize(width, height))
}

// Emulate sets the medium ("screen" or "print") and the system's colour scheme ("light" or "dark").
func (tab *Tab) Emulate(medium, scheme string) {
	tab.t.Helper()
	tab.check(tab.driver.emulate(medium, scheme))
}

// DisableScripts turns off the scripts of the pages opened from now on. Eval still works, without promises.
func (tab *Tab) DisableScripts() {
	tab.t.Helper()
	tab.check(tab.driver.disableScripts())
}

// CheckAccessibility fails the test for each violation that axe-core finds on the page as it is now.
func (tab *Tab) CheckAccessibility() {
	tab.t.Helper()
	path, err := exec.LookPath("axe.min.js")
	if err != nil {
		tab.t.Skip("needs axe-core's axe.min.js on PATH")
	}
	source, err := os.ReadFile(path)
	tab.check(err)
	if !Eval[bool](tab, `"axe" in window`) {
		Eval[bool](tab, string(source)+";true")
	}
	// Without preload: false, axe fetches the style sheets, which the page's policy forbids.
	const run = `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) =>
		violations.map(v => v.id + ": " + v.nodes[0].html.slice(0, 200) + "\n" + v.nodes[0].failureSummary))`
	for _, violation := range Eval[[]string](tab, run) {
		tab.t.Error(violation)
	}
}

// CheckNoSidewaysScroll fails the test if the page is wider than the viewport.
func (tab *Tab) CheckNoSidewaysScroll() {
	tab.t.Helper()
	extra := Eval[int](tab, "document.documentElement.scrollWidth - document.documentElement.clientWidth")
	if extra > 0 {
		tab.t.Errorf("the page scrolls sideways by %d px", extra)
	}
}
