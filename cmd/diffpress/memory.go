package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The collector runs once the heap has grown by gcPercent of what is live, the ballast included.
// So a small pair is done before the first collection, and a large one stays close to what it
// needs. The ballast is never touched, and takes no memory.
const (
	gcPercent    = 25
	ballastBytes = 256 << 20
)

// tuneMemory trades some memory for speed, unless the user has tuned the collector.
// The caller keeps the ballast alive.
func tuneMemory() (ballast []byte) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1) // or each large allocation here would start a collection
		ballast = make([]byte, ballastBytes)
		preferHugePages()
		runtime.GC() // frees what preferHugePages took, and counts the ballast as live
		debug.SetGCPercent(gcPercent)
	}
	return ballast
}
