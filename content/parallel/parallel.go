// Package parallel spreads the work within one pair over the machine's cores.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Each calls work(i) for every i below n. Callers keep results in a slot per i,
// so that the outcome does not depend on the order of the calls.
// A worker's panic is raised again in the caller, where it can fail one pair alone.
func Each(n int, work func(i int)) {
	EachWith(n, func(_ *struct{}, i int) { work(i) })
}

// EachWith is Each for work that reuses buffers: every worker has a scratch value of its own.
func EachWith[Scratch any](n int, work func(scratch *Scratch, i int)) {
	var next atomic.Int64
	var failure atomic.Value
	drain := func() {
		defer func() {
			if cause := recover(); cause != nil {
				failure.CompareAndSwap(nil, fmt.Sprintf("%v\n%s", cause, debug.Stack()))
			}
		}()
		scratch := new(Scratch)
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(scratch, i)
		}
	}
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(cause)
	}
}

// InOrder is EachWith for results that are used one after the other, each as soon as all before it are.
// The first error of use is returned, and ends the work.
func InOrder[Scratch, Result any](n int, work func(scratch *Scratch, i int) Result, use func(Result) error) (err error) {
	var mutex sync.Mutex // held while results are used, so that a slow user holds up the workers
	var failed atomic.Bool
	waiting := map[int]Result{}
	next := 0
	EachWith(n, func(scratch *Scratch, i int) {
		if failed.Load() {
			return
		}
		result := work(scratch, i)
		mutex.Lock()
		defer mutex.Unlock()
		waiting[i] = result
		for result, ready := waiting[next]; ready && err == nil; result, ready = waiting[next] {
			delete(waiting, next)
			err = use(result)
			next = next + 1
		}
		failed.Store(err != nil)
	})
	return err
}

// Do runs the jobs side by side and waits for all of them.
func Do(jobs ...func()) {
	Each(len(jobs), func(i int) { jobs[i]() })
}
