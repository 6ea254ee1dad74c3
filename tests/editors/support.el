;;; What the suites share.  Each starts in a copy of project/.  -*- lexical-binding: t -*-

(require 'ert)
(require 'heddle)

;; Else Emacs would spend seconds on compiling a stand-in for each primitive that a test replaces.
(setq comp-enable-subr-trampolines nil
      native-comp-enable-subr-trampolines nil)

(setq make-backup-files nil
      compilation-ask-about-save nil)

(defconst test-root default-directory)
(defconst test-odd-variant "-it's \"5%\", $x")
(defconst test-odd-interval "-a \"b\" 5%s \\n ??/ é")

(defvar test-choices nil
  "What the last question offered.")

(defun test-answer (command &rest answers)
  "Call COMMAND as a user would, who gives it ANSWERS."
  (cl-letf (((symbol-function 'completing-read)
             (lambda (_prompt choices _predicate _match &optional _input _history default)
               (setq test-choices choices)
               (let ((answer (pop answers)))
                 (should (member answer (cons "" choices)))
                 (if (equal answer "") (or default "") answer))))
            ((symbol-function 'read-string) (lambda (&rest _) (pop answers))))
    (call-interactively command)))

(defun test-finish (buffer)
  "Wait for the command in BUFFER, and return BUFFER."
  (while compilation-in-progress
    (accept-process-output nil 0.05))
  buffer)

(defun test-visit (file)
  "Show FILE of the project, alone."
  (delete-other-windows)
  (find-file (concat test-root file)))

(defun test-find (text)
  "Move to the start of the first TEXT."
  (goto-char (point-min))
  (let (case-fold-search)
    (search-forward text))
  (goto-char (match-beginning 0)))

(defun test-line ()
  "Return the text of this line, trimmed."
  (string-trim (buffer-substring-no-properties (line-beginning-position) (line-end-position))))

(defun test-mark-call ()
  "Mark the call of fill() in main.c as `test-odd-interval', and save."
  (test-visit "main.c")
  (test-find "fill();")
  (let ((transient-mark-mode t))
    (push-mark (line-end-position) t t)
    (test-answer #'heddle-instrument test-odd-interval))
  (save-buffer))

(defun test-go-to-cell (interval heading)
  "Move to the profile's cell for INTERVAL, in the first column with HEADING."
  (goto-char (point-min))
  (while (not (and (equal (tabulated-list-get-id) interval)
                   (equal (get-text-property (point) 'tabulated-list-column-name) heading)))
    (forward-char)))

(defun test-press (key &rest answers)
  "Press KEY, and give ANSWERS."
  (apply #'test-answer (key-binding (kbd key)) answers))

(defun test-refusal (function &rest arguments)
  "Return the message with which FUNCTION refuses ARGUMENTS."
  (cadr (should-error (apply function arguments) :type 'user-error)))

(provide 'support)
