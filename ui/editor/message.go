package editor

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

// Severity says how much a message matters.
type Severity int

// News and remarks go away by themselves. The others stay until they are dismissed.
const (
	News Severity = iota
	Remark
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

// Say reports that something went well.
func (s *Session) Say(text string) { s.add(News, text) }

// Tell passes on notes about what was done, guessed or left out, if there are any.
func (s *Session) Tell(notes ...string) {
	if len(notes) > 0 {
		s.add(Remark, strings.Join(notes, "\n"))
	}
}

// Warn reports something that the user should know about.
func (s *Session) Warn(text string) { s.add(Warning, text) }

// Fail reports an error, unless it is nil.
func (s *Session) Fail(err error) {
	if err == nil {
		return
	}
	text := err.Error()
	// An error that starts with a word, and not with a file's name, becomes a sentence.
	if word, _, _ := strings.Cut(text, " "); word != "" && strings.TrimFunc(word, unicode.IsLower) == "" {
		text = strings.ToUpper(string([]rune(word)[0])) + string([]rune(text)[1:])
	}
	s.add(Failure, text)
}

func (s *Session) add(severity Severity, text string) {
	const most = 100
	others := slices.DeleteFunc(slices.Clone(s.Messages), func(m Message) bool { return m.Text == text })
	others = append(others, Message{Severity: severity, Text: text, Time: time.Now()})
	s.Messages = others[max(len(others)-most, 0):]
	s.Wake()
}
