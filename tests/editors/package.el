;;; Prints what is amiss with the headers and docstrings in this folder.  -*- lexical-binding: t -*-

(require 'checkdoc)
(require 'package)

(dolist (file (directory-files "." t "\\.el\\'"))
  (checkdoc-file file))

(with-temp-buffer
  (insert-file-contents "heddle.el")
  (let ((version (package-version-join (package-desc-version (package-buffer-info)))))
    (unless (member version (split-string (car (process-lines (getenv "HEDDLE") "--version"))))
      (error "The package's version, %s, is not Heddle's" version))))
