;;; Sees a race, fixes it, and sees it go.  -*- lexical-binding: t -*-

(require 'heddle)

(defun test-errors ()
  "Each error as (LINE TEXT), with the text that it underlines."
  (sort (cl-loop for item in (flymake-diagnostics)
                 for start = (flymake-diagnostic-beg item)
                 when (eq (flymake-diagnostic-type item) 'eglot-error)
                 collect (list (line-number-at-pos start)
                               (buffer-substring-no-properties
                                start (flymake-diagnostic-end item))))
        #'car-less-than-car))

(defun test-await (what condition)
  "Wait until CONDITION, which WHAT describes, holds."
  (let ((deadline (+ (float-time) 60)))
    (while (not (funcall condition))
      (when (> (float-time) deadline)
        (error "Never so: %s; %S; %s" what (test-errors) (heddle-status)))
      (accept-process-output nil 0.05)
      ;; Emacs is never idle in a batch, so Flymake would not start by itself.
      (flymake-start))))

(defun test-await-errors (expected)
  "Wait until the errors are EXPECTED."
  (test-await expected (lambda () (equal (test-errors) expected))))

(add-hook 'c-mode-hook #'heddle-ensure)
(find-file "my projé/sum.c")
(run-hooks 'post-command-hook)
(test-await-errors '((4 "total") (8 "total")))

(goto-char (point-min))
(search-forward "cilk_spawn add();")
(insert "\n    cilk_sync;")
(save-buffer)
(test-await-errors nil)
(test-await "a clean status" (lambda () (string-match-p "race: no races" (or (heddle-status) ""))))
(heddle-run-again)
(heddle-pause)
(test-await "a pause" (lambda () (string-prefix-p "paused" (heddle-status))))
(heddle-run-tool "scale")
(test-await "a run by hand" (lambda () (string-match-p "scale: " (heddle-status))))
(heddle-resume)
(test-await "its end" (lambda () (string-prefix-p "race" (heddle-status))))
(eglot-shutdown (eglot-current-server))
(princ "the race has gone\n")
