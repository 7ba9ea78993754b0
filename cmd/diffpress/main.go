// Diffpress turns a manifest of package versions into a static site of diff reports.
package main

import (
	"context"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"diffpress/content/parallel"
)

func main() {
	log.SetOutput(io.Discard) // net/http logs what a server sends unasked, which may repeat a token
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the pairs in hand
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// memoryPerCore is a soft limit. A run that has more live goes past it, and collects more often.
const memoryPerCore = 224 << 20

// tuneCollector sets a limit, unless the user has tuned the collector. Go lets the heap grow to twice what is
// live, which suits a small pair. A large one has hundreds of megabytes live.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(max(parallel.Cores(), 2)) * memoryPerCore)
	}
}
