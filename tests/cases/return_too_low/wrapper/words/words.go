package words

import shell "example.com/cases/return_too_low/wrapper"

var Entries = map[string]interface{}{
	"both": func(s *shell.Shell) int {
		s.Give("left")
		s.Give("right")
		return 1 // want return-too-low
	},
}
