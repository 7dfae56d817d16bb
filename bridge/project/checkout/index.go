package checkout

import (
	"io"
	"math"
	"math/bits"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"
)

// indexTime is how old an index may be before using it starts a renewal in the background.
const indexTime = 5 * time.Second

// index says which words each file may hold, without keeping any text. It never changes.
type index struct {
	at      time.Time
	entries []entry // by name
}

// calm numbers a span of time in which nothing was written in one folder. Of 0 nothing is known.
type calm uint64

type entry struct {
	name          string
	size, changed int64
	// checked is the calm in which size and changed were read.
	checked calm
	// words is a Bloom filter with two bits to a word. Its length is a power of two.
	words []uint64
}

// inWord marks the bytes of words: letters, digits, and all beyond ASCII.
var inWord = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= 0x80 || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
	}
	return table
}()

// eachWord calls visit with a hash of each word in text.
func eachWord(text []byte, visit func(hash uint64)) {
	var hash uint64
	for _, b := range text {
		if inWord[b] {
			hash = hash*131 + uint64(b)
		} else if hash != 0 {
			visit(hash * 0x9e3779b97f4a7c15)
			hash = 0
		}
	}
	if hash != 0 {
		visit(hash * 0x9e3779b97f4a7c15)
	}
}

func (e *entry) slot(hash uint64) (*uint64, uint64) {
	return &e.words[int(hash>>32)&(len(e.words)-1)], 1<<(hash>>58) | 1<<(hash>>52&63)
}

func (e *entry) mayHold(hashes []uint64) bool {
	return len(e.words) > 0 && !slices.ContainsFunc(hashes, func(hash uint64) bool {
		slot, mask := e.slot(hash)
		return *slot&mask != mask
	})
}

// reader renews entries, of which those of one folder mostly come together.
type reader struct {
	*memory
	folder string
	calm   calm
	buffer []byte
}

// renew brings an entry up to date with its file, which it reads only if that has changed.
func (r *reader) renew(e *entry) {
	if folder, _ := path.Split(e.name); folder != r.folder {
		r.folder, r.calm = folder, r.watch().calmOf(filepath.Join(r.root, folder))
	}
	if r.calm != 0 && e.checked == r.calm {
		return
	}
	name := r.root + string(filepath.Separator) + filepath.FromSlash(e.name)
	info, err := os.Lstat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		*e = entry{name: e.name}
		return
	}
	if e.checked = 0; isWatchable(info) {
		e.checked = r.calm
	}
	if e.size == info.Size() && e.changed == info.ModTime().UnixNano() {
		return
	}
	e.size, e.changed, e.words = info.Size(), info.ModTime().UnixNano(), make([]uint64, 4<<bits.Len64(uint64(info.Size())>>9))
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // which spares four system calls a file
	if err != nil {
		return
	}
	defer file.Close()
	r.buffer = slices.Grow(r.buffer[:0], int(e.size))
	read, _ := io.ReadFull(file, r.buffer[:e.size]) // what could not be read is not found
	eachWord(r.buffer[:read], func(hash uint64) {
		slot, mask := e.slot(hash)
		*slot |= mask
	})
}

// indexSince returns an index that is no older than since.
func (m *memory) indexSince(since time.Time) *index {
	m.indexing.Lock()
	defer m.indexing.Unlock()
	var known []entry
	if old := m.index.Load(); old != nil && !old.at.Before(since) {
		return old
	} else if old != nil {
		known = old.entries
	}
	l := m.list(since)
	fresh := &index{l.at, make([]entry, len(l.files))}
	for i, name := range l.files {
		for len(known) > 0 && known[0].name < name {
			known = known[1:]
		}
		if fresh.entries[i].name = name; len(known) > 0 && known[0].name == name {
			fresh.entries[i] = known[0]
		}
	}
	m.watch().catchUp()
	const shareSize = 256
	shares := make(chan []entry, len(l.files)/shareSize+1)
	for share := range slices.Chunk(fresh.entries, shareSize) {
		shares <- share
	}
	close(shares)
	var readers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		readers.Go(func() {
			r := reader{memory: m, folder: "/"} // which no entry is in
			for share := range shares {
				for i := range share {
					r.renew(&share[i])
				}
			}
		})
	}
	readers.Wait()
	m.index.Store(fresh)
	return fresh
}

// Query asks for the files most likely to hold some terms. A rare term counts for more than a
// common one, and a file that lacks Required is left out.
type Query struct {
	Terms    []string
	Required string
	Accept   func(name string) bool
}

// maxCandidates is how many files one search reads.
const maxCandidates = 32

// Search gives judge the best files for a query, read just now. They are chosen by what the project
// held at the last search; if judge is not satisfied, and the project has changed since, it is called
// again with those of the present.
func (c Checkout) Search(query Query, judge func([]File) (satisfied bool)) {
	known := c.index.Load()
	isOld := known != nil && known.at.Before(c.opened)
	if isOld && judge(c.candidates(known, query)) {
		if time.Since(known.at) > indexTime {
			go c.indexSince(c.opened.Add(-indexTime))
		}
		return
	}
	if fresh := c.indexSince(c.opened); !isOld || !slices.EqualFunc(known.entries, fresh.entries, sameFile) {
		judge(c.candidates(fresh, query))
	}
}

func sameFile(a, b entry) bool { return a.name == b.name && a.size == b.size && a.changed == b.changed }

func (c Checkout) candidates(in *index, query Query) (files []File) {
	holding := func(term string, among []int) (found []int) {
		var hashes []uint64
		eachWord([]byte(term), func(hash uint64) { hashes = append(hashes, hash) })
		for _, i := range among {
			if in.entries[i].mayHold(hashes) {
				found = append(found, i)
			}
		}
		return found
	}
	all := make([]int, len(in.entries))
	for i := range all {
		all[i] = i
	}
	all = slices.DeleteFunc(holding(query.Required, all), func(i int) bool { return !query.Accept(in.entries[i].name) })
	scores := make([]float64, len(in.entries))
	for _, term := range query.Terms {
		found := holding(term, all)
		weight := math.Log1p(float64(len(all)) / float64(len(found)))
		for _, i := range found {
			scores[i] += weight
		}
	}
	for len(files) < maxCandidates && len(all) > 0 {
		best := 0
		for at, i := range all {
			if scores[i] > scores[all[best]] {
				best = at
			}
		}
		if file, ok := c.Read(in.entries[all[best]].name); ok {
			files = append(files, file)
		}
		all = slices.Delete(all, best, best+1)
	}
	return files
}
