package lines

import "cmp"

// An edgeCost says how badly a block's border cuts through the code. Borders are best
// beside blank lines and at shallow indentation. The weights are git's, which were
// fitted to diffs that people had rated; with them, hunks fall where readers expect.
type edgeCost struct{ depth, penalty int }

const (
	depthWeight     = 60
	fileStartCost   = 1
	fileEndCost     = 21
	blankAboveCost  = -30
	blankBelowCost  = -24
	blankLookLimit  = 20
	indentLookLimit = 200
	noLine          = -1 // in place of an indentation
)

// The cost of a step in indentation across the border, without and with blank lines there.
var (
	stepInCost     = [2]int{-4, 10}
	stepOutCost    = [2]int{23, 17}
	stepOutAndBack = [2]int{24, 17} // as at an "else"
)

func (c edgeCost) plus(other edgeCost) edgeCost {
	return edgeCost{c.depth + other.depth, c.penalty + other.penalty}
}

func (c edgeCost) worseThan(other edgeCost) bool {
	return depthWeight*cmp.Compare(c.depth, other.depth)+c.penalty-other.penalty > 0
}

// costOfEdge rates a border just above the given line.
func costOfEdge(text Text, line int) edgeCost {
	blanksAbove, above := nextFilled(text, line-1, -1)
	blanksAfter, after := nextFilled(text, line+1, 1)
	blanksBelow, below := blanksAfter+1, after
	if line < text.Len() {
		if own := indentWidth(text.Line(line)); own != noLine {
			blanksBelow, below = 0, own
		}
	}

	cost := edgeCost{below, blanksAbove*blankAboveCost + blanksBelow*blankBelowCost}
	if line == 0 {
		cost.penalty += fileStartCost
	}
	if line == text.Len() {
		cost.penalty += fileEndCost
	}
	spaced := min(blanksAbove+blanksBelow, 1)
	switch {
	case above == noLine || below == noLine || above == below:
	case below > above:
		cost.penalty += stepInCost[spaced]
	case after > below:
		cost.penalty += stepOutAndBack[spaced]
	default:
		cost.penalty += stepOutCost[spaced]
	}
	return cost
}

// nextFilled walks over blank lines, and returns their number and the indentation behind them.
func nextFilled(text Text, line, step int) (blanks, indent int) {
	for ; line >= 0 && line < text.Len(); line += step {
		if indent := indentWidth(text.Line(line)); indent != noLine {
			return blanks, indent
		}
		if blanks++; blanks == blankLookLimit {
			return blanks, 0
		}
	}
	return blanks, noLine
}

func indentWidth(line string) (width int) {
	for i := 0; i < len(line) && width < indentLookLimit; i++ {
		switch line[i] {
		case ' ':
			width++
		case '\t':
			width += 8 - width%8
		case '\r', '\n':
		default:
			return width
		}
	}
	if width >= indentLookLimit {
		return indentLookLimit
	}
	return noLine
}
