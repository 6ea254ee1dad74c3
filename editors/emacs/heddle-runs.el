;;; heddle-runs.el --- The raw runs behind a cell of the profile  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Shows what `heddle lab show' knows of an interval: each run, how the
;; variant was built and started, and the compiler's remarks.

;;; Code:

(require 'heddle-figures)
(require 'heddle-project)

(defun heddle-runs-fetch (row)
  "Return the cell behind ROW of a report, with each run and its source.
A variant that failed before it timed anything has none."
  (let-alist row
    (when (or .seconds .short)
      ;; With the sweep named, a newer one cannot take the place of what is on the screen.
      (let ((answer (heddle-project-ask "show" (format "--sweep=%d" .sweep)
                                        (concat "--variant=" .variant)
                                        (concat "--dataset=" .dataset)
                                        (concat "--host=" .host)
                                        "--" .interval)))
        (seq-find (lambda (cell) (eql (alist-get 'workers cell) .workers))
                  (alist-get 'cells answer))))))

(defun heddle-runs--insert-setup (setup)
  "Insert what SETUP has on the build, the command and the machine."
  (dolist (key '(compiler flags build command pinning commit_id environment machine))
    (let ((value (alist-get key setup)))
      (when (consp value)
        (setq value (mapconcat (lambda (pair) (format "%s=%s" (car pair) (cdr pair)))
                               (seq-filter #'cdr value) ", ")))
      (unless (member value '(nil ""))
        (insert (format "%-12s %s\n" (if (eq key 'commit_id) 'commit key) value))))))

(defun heddle-runs--insert-table (runs)
  "Insert a table, with a line for each run.
RUNS are as the lab gives them."
  (let ((form "%6s  %-19s  %13s  %9s  %9s  %7s  %11s  %s\n"))
    (insert "\n" (propertize (format form "run" "started" "seconds" "entries" "processor"
                                     "memory" "other cores" "state")
                             'face 'underline))
    (dolist (run runs)
      (let-alist run
        (insert (format form .run (or .started "-") (if .seconds (format "%.9f" .seconds) "-")
                        (or .entries "-") (heddle-figures-seconds .processor_seconds)
                        (if .memory_bytes (file-size-human-readable .memory_bytes) "-")
                        (or .other_cores "-")
                        (concat .state (and .message (concat ": " .message)))))))))

(defun heddle-runs--insert (row cell)
  "Insert all about CELL, which is behind ROW."
  (let-alist row
    (insert (propertize (format "%s in %s: %s, sweep %d\n"
                                .interval .variant (heddle-figures-sheet row) .sweep)
                        'face 'bold)))
  (when-let ((fault (heddle-figures-fault row)))
    (insert fault "\n"))
  (let-alist cell
    (heddle-runs--insert-setup .setup)
    (dolist (remark .remarks)
      (insert (format "%s:%d: %s\n" .file (alist-get 'line remark) (alist-get 'text remark))))
    (when .runs
      (heddle-runs--insert-table .runs)))
  (insert "\n"))

(defun heddle-runs-show (rows)
  "Show each run behind ROWS of a report, and return the buffer."
  (let ((cells (mapcar #'heddle-runs-fetch rows))
        (root (heddle-project-root))
        (inhibit-read-only t))
    (with-current-buffer (get-buffer-create (heddle-project-buffer-name "runs"))
      (special-mode)
      (setq default-directory root
            truncate-lines t)
      (erase-buffer)
      (seq-mapn #'heddle-runs--insert rows cells)
      (goto-char (point-min))
      (display-buffer (current-buffer))
      (current-buffer))))

(provide 'heddle-runs)

;;; heddle-runs.el ends here
