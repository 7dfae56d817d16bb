package doctor

import (
	"fmt"
	"log"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"layoutdelta/bridge/files"
	"layoutdelta/bridge/wire"
)

type totals struct {
	Calls  map[string]int `json:"calls"`
	Errors map[string]int `json:"errors"`
}

// Counts keeps how often each tool was called and each error was met. They never leave the machine.
type Counts struct {
	file files.Record[totals]

	mu     sync.Mutex // guards totals
	totals totals
}

// LoadCounts starts from zero if the file cannot be read, since nothing depends on it.
func LoadCounts(home string) *Counts {
	c := &Counts{file: files.Record[totals]{Path: filepath.Join(home, "counts.json"), Version: 1}}
	if c.totals, _ = c.file.Load(); c.totals.Calls == nil || c.totals.Errors == nil {
		c.totals = totals{map[string]int{}, map[string]int{}}
	}
	return c
}

// Add counts a call of tool and a failure with code. Either may be empty.
func (c *Counts) Add(tool string, code wire.Code) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if tool != "" {
		c.totals.Calls[tool]++
	}
	if code != "" {
		c.totals.Errors[string(code)]++
	}
}

// Save writes the counts, if they have changed.
func (c *Counts) Save() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.totals.Calls) == 0 {
		return
	}
	if err := c.file.Save(c.totals); err != nil {
		log.Printf("the counts were not saved: %v", err)
	}
}

func (c *Counts) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	list := func(counts map[string]int) string {
		parts := []string{}
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			parts = append(parts, fmt.Sprint(name, " ", counts[name]))
		}
		if len(parts) == 0 {
			return "none"
		}
		return strings.Join(parts, ", ")
	}
	return "Calls: " + list(c.totals.Calls) + "\nErrors: " + list(c.totals.Errors)
}
