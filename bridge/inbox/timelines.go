package inbox

// OpenTimelines returns the ids of the recordings that open notes refer to.
func (in *Inbox) OpenTimelines() map[string]bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	ids := map[string]bool{}
	for _, r := range in.open {
		if r.Note.Timeline != nil {
			ids[r.Note.Timeline.ID] = true
		}
	}
	return ids
}
