package editor

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"patina/textures/fault"
)

// Severity says how much a message matters.
type Severity int

// Success and Info go away by themselves. The others stay until they are dismissed.
const (
	Success Severity = iota
	Info
	Warning
	Failure
)

// Message is something to tell the user, in plain words.
type Message struct {
	Severity Severity
	Text     string
	Time     time.Time
	// Dismissed keeps it to the list of past messages.
	Dismissed bool
}

// Messages holds what the user has been told.
type Messages struct {
	// List is oldest first.
	List []Message

	wake func()
}

// Success reports that something went well.
func (ms *Messages) Success(text string) { ms.add(Success, text) }

// Info passes on notes about what was done, guessed or left out, if there are any.
func (ms *Messages) Info(notes ...string) {
	if len(notes) > 0 {
		ms.add(Info, strings.Join(notes, "\n"))
	}
}

// Warn reports something that the user should know about.
func (ms *Messages) Warn(text string) { ms.add(Warning, text) }

// Error reports an error, unless it is nil.
func (ms *Messages) Error(err error) {
	if err == nil {
		return
	}
	text := err.Error()
	// An error that starts with a word, and not with a file's name, becomes a sentence.
	if word, _, _ := strings.Cut(text, " "); word != "" && strings.TrimFunc(word, unicode.IsLower) == "" {
		text = strings.ToUpper(string([]rune(word)[0])) + string([]rune(text)[1:])
	}
	if _, isFault := errors.AsType[*fault.Error](err); isFault {
		text += ". Your work is untouched, and Help > Log has the details."
	}
	ms.add(Failure, text)
}

func (ms *Messages) add(severity Severity, text string) {
	const most = 100
	others := slices.DeleteFunc(slices.Clone(ms.List), func(m Message) bool { return m.Text == text })
	others = append(others, Message{Severity: severity, Text: text, Time: time.Now()})
	ms.List = others[max(len(others)-most, 0):]
	ms.wake()
}
