package bracesandticksintext

func opens(c rune) bool { return c == '{' }

	const width = 1
