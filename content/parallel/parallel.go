// Package parallel is the one way in which diffpress starts goroutines.
//
// A panic on a goroutine of its own would end the program. Here it never does: a function that
// returns an error returns it as a *Panic, and any other raises it again in its caller.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Start runs work in the background. The function that it returns waits for the result, and can be called again.
func Start[Result any](work func() (Result, error)) (wait func() (Result, error)) {
	var result Result
	var failure error
	done := make(chan struct{})
	go func() {
		defer close(done)
		failure = Contain(func() (err error) {
			result, err = work()
			return err
		})
	}()
	return func() (Result, error) {
		<-done
		return result, failure
	}
}

// Together runs work(i) for every i below n at once, each to its end, and returns the error with the lowest i.
// It is for a few jobs that wait for a disk or the network.
func Together(n int, work func(i int) error) error {
	failures := make([]error, n)
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() {
			failures[i] = Contain(func() error { return work(i) })
		})
	}
	running.Wait()
	return cmp.Or(failures...)
}

// UntilError runs work(i) for every i below n on so many workers, and starts no more after a failure.
// Jobs start in order and run to their end, so the error is always the one with the lowest i.
func UntilError(workers, n int, work func(i int) error) error {
	return UntilErrorWith(workers, n, func(_ *struct{}, i int) error { return work(i) })
}

// UntilErrorWith is UntilError for work that reuses buffers: every worker has a scratch value of its own.
func UntilErrorWith[Scratch any](workers, n int, work func(scratch *Scratch, i int) error) error {
	var next atomic.Int64
	var failure firstFailure
	drain := func() {
		scratch := new(Scratch)
		for !failure.happened.Load() {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			if err := Contain(func() error { return work(scratch, i) }); err != nil {
				failure.record(i, err)
			}
		}
	}
	var others sync.WaitGroup
	for range min(n, workers) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
	return failure.err
}

// A firstFailure keeps the error of the job with the lowest number.
type firstFailure struct {
	happened atomic.Bool
	mutex    sync.Mutex
	job      int
	err      error
}

func (f *firstFailure) record(job int, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.happened.Store(true)
	if f.err == nil || job < f.job {
		f.job = job
		f.err = err
	}
}

// Cores is the number of workers for jobs that only compute.
func Cores() int { return runtime.GOMAXPROCS(0) }

// Each calls work(i) for every i below n, on all cores. Callers keep results in a slot per i,
// so that the outcome does not depend on the order of the calls.
func Each(n int, work func(i int)) {
	EachWith(n, func(_ *struct{}, i int) { work(i) })
}

// EachWith is Each with a scratch value for every worker.
func EachWith[Scratch any](n int, work func(scratch *Scratch, i int)) {
	panicked := UntilErrorWith(Cores(), n, func(scratch *Scratch, i int) error {
		work(scratch, i)
		return nil
	})
	if panicked != nil {
		panic(panicked)
	}
}

// Do runs the jobs on all cores, and waits for all of them.
func Do(jobs ...func()) {
	Each(len(jobs), func(i int) { jobs[i]() })
}

// InOrder is EachWith for results that are used one after the other, each as soon as all before it are.
// The first error of use is returned, and ends the work.
func InOrder[Scratch, Result any](n int, work func(scratch *Scratch, i int) Result, use func(Result) error) error {
	var mutex sync.Mutex // held while results are used, so that a slow user holds up the workers
	waiting := map[int]Result{}
	next := 0
	return UntilErrorWith(Cores(), n, func(scratch *Scratch, i int) error {
		made := work(scratch, i)
		mutex.Lock()
		defer mutex.Unlock()
		waiting[i] = made
		for {
			result, isReady := waiting[next]
			if !isReady {
				return nil
			}
			delete(waiting, next)
			if err := use(result); err != nil {
				return err // and nothing more is used, since next stays where it is
			}
			next++
		}
	})
}
