;;; heddle-project.el --- Find a project, and ask its lab  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; What the other files share: the project's folder and the `heddle' command.

;;; Code:

(require 'compile)
(require 'json)
(require 'let-alist)
(require 'seq)
(require 'subr-x)

(defgroup heddle nil
  "A workbench for parallel C."
  :group 'tools)

(defcustom heddle-command '("heddle" "lsp")
  "The program and arguments that start the language server.
The words before \"lsp\" also start the lab."
  :type '(repeat string)
  :risky t)

(defun heddle-project-find (file)
  "Return the folder of the heddle.yaml at or above FILE, or nil."
  (when-let ((root (locate-dominating-file file "heddle.yaml")))
    (expand-file-name root)))

(defun heddle-project-root ()
  "Return the folder of this buffer's project."
  (or (heddle-project-find default-directory)
      (user-error "There is no heddle.yaml here or above; run heddle init")))

(defun heddle-project-file (file)
  "Return the whole name of FILE, which the lab gives from the project's folder."
  (concat (heddle-project-root) file))

(defun heddle-project-has-buffer-p (root)
  "Return non-nil if this buffer's file is under ROOT."
  (and buffer-file-name (file-in-directory-p buffer-file-name root)))

(defun heddle-project-save ()
  "Offer to save the project's files, since the lab takes them from disk."
  (let ((root (heddle-project-root)))
    (save-some-buffers (not compilation-ask-about-save)
                       (lambda () (heddle-project-has-buffer-p root)))))

(defun heddle-project-buffer-name (kind)
  "Return the name of this project's buffer of a KIND."
  (format "*heddle %s: %s*" kind (abbreviate-file-name (heddle-project-root))))

(defun heddle-project-lab-command (arguments)
  "Return the words of the command that gives the lab ARGUMENTS."
  (append (seq-take-while (lambda (word) (not (equal word "lsp"))) heddle-command)
          (cons "lab" arguments)))

(defun heddle-project--read-json ()
  "Return this buffer's JSON as alists and lists, or nil if it has none."
  (let ((json-object-type 'alist) (json-key-type 'symbol) (json-array-type 'list)
        (json-false nil) (json-null nil))
    (goto-char (point-min))
    (condition-case nil (json-read) (json-error nil))))

(defun heddle-project--complain (failure)
  "Signal FAILURE, which is the lab's, with its place and its hint."
  (let-alist failure
    (user-error "%s" (concat (and .file .line (format "%s:%d: " .file .line))
                             .message
                             (and .hint (concat "; " .hint))))))

(defun heddle-project-ask (verb &rest arguments)
  "Return the lab's answer to VERB with ARGUMENTS, or signal its failure."
  (let ((root (heddle-project-root))
        (command (heddle-project-lab-command `(,verb "--json" ,@arguments))))
    (with-temp-buffer
      (setq default-directory root)
      (let* ((status (condition-case nil
                         (let ((coding-system-for-read 'utf-8-unix))
                           (apply #'process-file (car command) nil '(t nil) nil (cdr command)))
                       (file-missing
                        (user-error "Cannot find %s; set `heddle-command'" (car command)))))
             (answer (heddle-project--read-json)))
        (let-alist (and (listp answer) answer)
          (cond (.failure (heddle-project--complain .failure))
                ((eql .schema 1) answer)
                (.schema (user-error "This package is older than %s" (car command)))
                (t (user-error "No answer from %s (status %s)"
                               (string-join command " ") status))))))))

(defun heddle-project-variants ()
  "Return the nicknames of the project's variants."
  (alist-get 'variants (heddle-project-ask "list")))

(defun heddle-project-choose (what choices &optional default history)
  "Ask for WHAT, one of the strings CHOICES, and return it.
DEFAULT is offered if it is a choice, and else the first.  HISTORY is
as for `completing-read'."
  (unless choices
    (user-error "There is no %s to choose" (downcase what)))
  (let ((default (car (or (member default choices) choices))))
    (completing-read (format "%s (default %s): " what default)
                     choices nil t nil history default)))

(defun heddle-project-literal (text)
  "Return TEXT in the form that a mode line or a header line takes."
  (replace-regexp-in-string "%" "%%" text t t))

(provide 'heddle-project)

;;; heddle-project.el ends here
