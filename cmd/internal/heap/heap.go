// Package heap trades some memory for speed, unless the user has tuned the collector.
//
// Its work is done while packages are initialised, and it imports so little that it comes before the
// dependencies. The collection that it needs then has nothing to mark, and their tables get huge pages too.
package heap

import (
	"runtime"
	"strings"
	"syscall"
	"unsafe"
)

// The collector is to run once the heap has grown by gcPercent of what is live, the ballast included.
// So a small pair is done before the first collection, and a large one stays close to what it
// needs. The ballast is never used, and takes addresses but no memory.
const (
	gcPercent    = 25
	ballastBytes = 256 << 20
)

var ballast []byte

func init() {
	if !isSet("GOGC") && !isSet("GOMEMLIMIT") {
		ballast = untouched(ballastBytes)
		preferHugePages()
		runtime.GC() // frees what preferHugePages took, and counts the ballast as live
	}
}

// untouched allocates without clearing. make would clear all of a
// stretch, and so take its memory, if it began on a page that had been in use.
func untouched(size int) []byte {
	var space strings.Builder
	space.Grow(size)
	space.WriteByte(0) // an empty string need have no address
	return unsafe.Slice(unsafe.StringData(space.String()), size)
}

func isSet(variable string) bool {
	value, _ := syscall.Getenv(variable)
	return value != ""
}

// Tune takes debug.SetGCPercent from its caller, since to import that would put this package last.
func Tune(setGCPercent func(int) int) {
	if ballast != nil {
		setGCPercent(gcPercent)
	}
}
