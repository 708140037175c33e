package editor

import (
	"slices"
	"time"
)

// Severity says how much a message matters.
type Severity int

// News goes away by itself. The others stay until they are dismissed.
const (
	News Severity = iota
	Warning
	Failure
)

// Message is something to tell the user, in plain words.
type Message struct {
	Severity Severity
	Text     string
	Time     time.Time
}

// Say reports that something went well.
func (s *Session) Say(text string) { s.tell(News, text) }

// Warn reports something that the user should know about.
func (s *Session) Warn(text string) { s.tell(Warning, text) }

// Fail reports an error, unless it is nil.
func (s *Session) Fail(err error) {
	if err != nil {
		s.tell(Failure, err.Error())
	}
}

// Dismiss removes a message.
func (s *Session) Dismiss(text string) {
	s.Messages = slices.DeleteFunc(slices.Clone(s.Messages), func(m Message) bool { return m.Text == text })
}

func (s *Session) tell(severity Severity, text string) {
	const most = 20
	s.Dismiss(text)
	s.Messages = append(s.Messages[max(len(s.Messages)-most, 0):], Message{severity, text, time.Now()})
	s.Wake()
}
