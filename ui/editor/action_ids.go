package editor

// ActionID names an action for code, whatever its label and keys are.
// Only an action that another package refers to needs one.
type ActionID string

// The actions that other packages refer to.
const (
	UndoAction        ActionID = "undo"
	RedoAction        ActionID = "redo"
	FindCommandAction ActionID = "find-command"
	ExportAction      ActionID = "export"
	BrushAction       ActionID = "brush"
)
