package workspace

import (
	"beamscope/scene"
	"beamscope/sim"
)

// PreviewLoad returns the watts that SetPreviewLoad has put on every receiver, or nil.
func (w *Workspace) PreviewLoad() *float32 { return w.previewLoad }

// SetPreviewLoad shows the scene with every receiver starting at one load, or with its own for nil.
// It is a way of looking and not an edit: it is neither undone nor saved, and ends with the scene.
func (w *Workspace) SetPreviewLoad(watts *float32) {
	w.previewLoad, w.previewed, w.changed = watts, withLoad(w.document, watts), true
}

func withLoad(doc *scene.Document, watts *float32) *scene.Document {
	if watts == nil {
		return doc
	}
	return doc.Edit(func(d *scene.Document) {
		for i := range d.Dishes {
			if d.Dishes[i].Kind == sim.Receiver {
				d.Dishes[i].LoadWatts = *watts
			}
		}
	})
}
