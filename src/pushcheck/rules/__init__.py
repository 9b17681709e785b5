"""One module for each rule, with its documentation beside it: facts in, findings out."""
