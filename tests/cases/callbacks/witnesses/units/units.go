// Package units has a type for other packages to convert to.
package units

type Count int
