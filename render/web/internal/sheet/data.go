package sheet

import (
	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/render"
)

// Data is a sheet as the theme's sheet.js reads it. What can come by the ten thousand is flat numbers.
type Data struct {
	First    int             `json:"first"`  // its first row in the store
	Steps    []int32         `json:"steps"`  // state, old rows skipped, old rows, new rows
	Broken   [2][][]int32    `json:"broken"` // line, first row, rows, then the width of each
	Sparse   bool            `json:"sparse,omitempty"`
	CRLF     bool            `json:"crlf,omitempty"`
	Headings []align.Heading `json:"headings,omitempty"`
	Notes    []int32         `json:"notes,omitempty"`   // as the theme's catalog.js says
	Phrases  []string        `json:"phrases,omitempty"` // the strings of Notes
}

// Data describes a sheet that is in a store, and has its notes sorted.
func (s *Sheet) Data() *Data {
	data := &Data{First: s.first, Steps: make([]int32, 0, 4*len(s.Steps)), Sparse: s.Sparse, CRLF: s.CRLF}
	for _, heading := range s.Headings {
		data.Headings = append(data.Headings, align.Heading{Row: heading.Row, Text: render.Visible(heading.Text)})
	}
	for side, rows := range s.Rows {
		data.Broken[side] = make([][]int32, len(rows.Broken))
		for i, line := range rows.Broken {
			numbers := appendNumbers(make([]int32, 0, 3+line.Count), line.Line, line.Row, line.Count)
			for row := line.Row; row < line.Row+line.Count; row++ {
				numbers = appendNumbers(numbers, s.Width(diff.Side(side), row))
			}
			data.Broken[side][i] = numbers
		}
	}
	oldEnd := 0
	for _, step := range s.Steps {
		data.Steps = appendNumbers(data.Steps, int(step.State), step.Old.Start-oldEnd, step.Old.Len(), step.New.Len())
		oldEnd = step.Old.End
	}
	data.Notes = make([]int32, 0, 8*len(s.Notes)) // most have one link
	indexes := map[string]int{}
	phrase := func(text string) int {
		index, known := indexes[text]
		if !known {
			index = len(data.Phrases)
			data.Phrases = append(data.Phrases, text)
			indexes[text] = index
		}
		return index
	}
	for _, note := range s.Notes {
		data.Notes = appendNumbers(data.Notes,
			int(note.Side), note.Row, phrase(note.Class), phrase(note.Text), len(note.Links))
		for _, link := range note.Links {
			if link.Column > 0 { // too rare for a number of its own
				link = Link{Name: link.Text(), Address: link.Href()}
			}
			data.Notes = appendNumbers(data.Notes, phrase(link.Name), phrase(link.Address), link.Line)
		}
	}
	return data
}

// appendNumbers stores each number in half the memory of an int, since a large page has millions.
func appendNumbers(list []int32, numbers ...int) []int32 {
	for _, number := range numbers {
		list = append(list, int32(number))
	}
	return list
}
