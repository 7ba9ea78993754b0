package inside

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"strings"
	"sync"

	"diffpress/content/parallel"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/view"
)

var (
	errUnknown = errors.New("an unknown format")
	errTooDeep = fmt.Errorf("it lies more than %d layers deep", deepest)
	errSpent   = errors.New("the files before it have used up the limits")
)

type opener struct {
	unpack tree.Unpacker
	share  tree.Limits // the most that one side of one file may take

	outcomes outcomes
}

// An opening is one side of a binary, opened: an archive's members, or else one file.
type opening struct {
	members *tree.Tree
	file    *tree.File
	other   string
	formats string   // of its layers of packing, from the outside
	folders []string // that have an entry of their own
	depth   int
	cost    tree.Limits
}

// batchSize is how many bytes of binaries are held at once, unless one job has more.
const batchSize = 64 << 20

// opened yields the jobs in order, each opened or with the reason why not, and charges them to left.
//
// A batch is opened on all cores, ahead of its turn, until what has been opened passes what is left.
// Whether a job counts is then decided in order, and what it may take is fixed beforehand.
func (o opener) opened(holder *Part, jobs []*job, left *tree.Limits) iter.Seq[*job] {
	return func(yield func(*job) bool) {
		for len(jobs) > 0 {
			limits := least(*left, o.share)
			var batch []*job
			var wanted [2][]*tree.File
			for size := int64(0); len(jobs) > 0 && (size == 0 || size+jobs[0].size() <= batchSize); jobs = jobs[1:] {
				j := jobs[0]
				batch = append(batch, j)
				for side, file := range j.files {
					if file != nil && j.closed == nil {
						if err := o.refuse(file, holder.depth, limits); err == nil {
							wanted[side] = append(wanted[side], file)
							size += file.Size
						} else if side == int(diff.New) || j.files[diff.New] == nil {
							j.closed = err
							j.refused = true
						}
					}
				}
			}
			var stored [2]func(*tree.File) (string, error)
			parallel.Do(
				func() { stored[diff.Old] = load(holder.Old, wanted[diff.Old]) },
				func() { stored[diff.New] = load(holder.New, wanted[diff.New]) })

			ahead := *left
			var mutex sync.Mutex
			affords := func(cost tree.Limits) bool {
				mutex.Lock()
				defer mutex.Unlock()
				ahead = minus(ahead, cost)
				return !isSpent(ahead)
			}
			parallel.Each(len(batch), func(i int) {
				if j := batch[i]; !j.refused && affords(tree.Limits{}) {
					o.run(j, stored, holder.depth, limits)
					affords(j.cost)
				}
			})
			for _, j := range batch {
				if !j.refused && isSpent(*left) {
					j.closed = errSpent
				} else if !j.refused {
					o.run(j, stored, holder.depth, limits)
					*left = minus(*left, j.cost)
					if isSpent(*left) {
						j.closed = cmp.Or(j.closed, errSpent)
					}
				}
				if !yield(j) {
					return
				}
				j.sides = [2]opening{}
			}
		}
	}
}

func (j *job) size() (size int64) {
	for _, file := range j.files {
		if file != nil {
			size += file.Size
		}
	}
	return size
}

// refuse gives the reason not to open a file, if its head and size tell one.
func (o opener) refuse(file *tree.File, depth int, limits tree.Limits) error {
	switch format := view.FormatOf(file); {
	case file.IsText():
	case file.Kind == tree.LargeText:
		return errors.New("it is larger than the limit for one text file")
	case format.Name == "":
		return errUnknown
	case !format.Opens():
		return fmt.Errorf("a format without a view: %s", format.Name)
	case depth >= deepest:
		return errTooDeep
	case file.Size > o.share.Text:
		return errors.New(`it is larger than one file's share of the limit "text"`)
	case file.Size > limits.Text || isSpent(limits):
		return errSpent
	}
	return nil
}

// load reads the files whole, in one pass over their archive, and returns a function that gives each.
func load(t *tree.Tree, files []*tree.File) func(*tree.File) (string, error) {
	contents := map[*tree.File]string{}
	var unkept []*tree.File
	for _, file := range files {
		if _, listed := contents[file]; !listed && !file.Whole() {
			contents[file] = ""
			unkept = append(unkept, file)
		}
	}
	var err error
	if unkept != nil {
		err = t.Reread(unkept, func(file *tree.File, content io.Reader) error {
			var whole strings.Builder
			whole.Grow(int(file.Size))
			_, err := io.Copy(&whole, content)
			contents[file] = whole.String()
			return err
		})
	}
	return func(file *tree.File) (string, error) {
		if file.Whole() {
			return file.Data, nil
		}
		return contents[file], err
	}
}

// run opens both sides of a job. An old side that stays closed does not keep the new one from being shown.
func (o opener) run(j *job, stored [2]func(*tree.File) (string, error), depth int, limits tree.Limits) {
	if j.done {
		return
	}
	j.done = true
	var data [2]string
	var failures [2]error
	for side, file := range j.files {
		if file != nil {
			failures[side] = o.refuse(file, depth, limits)
			if failures[side] == nil {
				data[side], failures[side] = stored[side](file)
			}
		}
	}
	if view.OnlyRestamped(data[diff.Old], data[diff.New]) {
		return
	}
	parallel.Each(len(j.files), func(side int) {
		if j.files[side] != nil && failures[side] == nil {
			failures[side] = o.open(&j.sides[side], j.files[side], data[side], depth, limits)
		}
	})
	old, new := &j.sides[diff.Old], &j.sides[diff.New]
	j.closed = failures[diff.New]
	if j.files[diff.New] == nil {
		j.closed = failures[diff.Old]
	} else if failures[diff.Old] != nil {
		old.file = standIn(j.files[diff.Old], failures[diff.Old])
		old.other = ""
		j.lacksOld = true
	}
	new.file = view.WithLabelsOf(old.file, new.file)
	j.cost = plus(old.cost, new.cost)
	if j.closed != nil {
		j.sides = [2]opening{}
	} else if old.file != nil && new.file != nil && old.file.SHA256 == new.file.SHA256 {
		old.file, new.file = nil, nil
		j.cost.Text = j.size() // nothing of it is kept
	}
}

// open takes off a file's layers of compression, and opens what it then finds.
func (o opener) open(into *opening, file *tree.File, data string, depth int, limits tree.Limits) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("diffpress failed on it: %v", cause)
		}
	}()
	into.cost.Text = file.Size
	for format := view.FormatOf(file); format.Opens(); format = view.FormatOf(file) {
		if err := o.refuse(file, depth, limits); err != nil {
			return err
		}
		depth++
		if !format.Packed {
			into.file, err = format.List(file, data, int(min(limits.Text, limits.TextFile)))
			if err == nil {
				into.cost.Text += into.file.Size
			}
			return err
		}
		contents, err := o.unpack(path.Base(view.Name(file)), data, limits)
		into.cost = plus(into.cost, contents.Cost)
		into.other += contents.Other
		into.depth = depth
		into.members = contents.Members
		into.formats += format.Name + " "
		into.folders = contents.Folders
		if err != nil || into.members != nil {
			return err
		}
		file = view.Of(file, view.Stream, contents.Stream)
		data = contents.Stream
	}
	into.file = file
	return nil
}
