;;; heddle-jump.el --- Go to an interval by its name  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Loops come from a build, so that their lines are today's.  A build does not
;; list marked regions, so those come from the text.

;;; Code:

(require 'cc-mode)
(require 'heddle-build)
(require 'heddle-project)
(require 'heddle-region)
(require 'xref)

(defvar heddle-jump-history nil
  "The intervals that were jumped to.")

(defun heddle-jump--places (items)
  "Return (INTERVAL FILE LINE) for each of the lab's ITEMS that has a place."
  (seq-mapcat (lambda (item) (let-alist item (and .file (list (list .interval .file .line)))))
              items))

(defun heddle-jump--regions (file)
  "Return (INTERVAL FILE LINE) for each marked region of FILE."
  (let* ((path (heddle-project-file file))
         (visitor (find-buffer-visiting path)))
    (with-temp-buffer
      (cond (visitor (insert (with-current-buffer visitor
                               (save-restriction
                                 (widen)
                                 (buffer-substring-no-properties (point-min) (point-max))))))
            ((file-readable-p path) (insert-file-contents path)))
      (set-syntax-table c-mode-syntax-table)
      (mapcar (pcase-lambda (`(,name (,start . ,_))) (list name file (line-number-at-pos start)))
              (heddle-region-list)))))

(defun heddle-jump--visited-files ()
  "Return the project's files that have a buffer, from its folder."
  (let ((root (heddle-project-root)))
    (seq-mapcat (lambda (buffer)
                  (with-current-buffer buffer
                    (and (heddle-project-has-buffer-p root)
                         (derived-mode-p 'c-mode 'c++-mode 'c-ts-base-mode)
                         (list (file-relative-name buffer-file-name root)))))
                (buffer-list))))

(defun heddle-jump--label (places)
  "Return PLACES, with the place added to each name that several of them have."
  (seq-mapcat (pcase-lambda (`(,name . ,group))
                (if (cdr group)
                    (mapcar (pcase-lambda (`(,_ ,file ,line))
                              (list (format "%s (%s:%d)" name file line) file line))
                            group)
                  group))
              (seq-group-by #'car (delete-dups places))))

(defun heddle-jump-intervals (&optional variant)
  "Return (NAME FILE LINE) for each interval of VARIANT, or of the reference.
If it does not build, the places are those of the newest runs."
  (heddle-project-save)
  (let* ((rows (ignore-error user-error (alist-get 'rows (heddle-project-ask "report"))))
         (timed (seq-uniq (heddle-jump--places rows) (lambda (a b) (equal (car a) (car b)))))
         (built (condition-case failure
                    (with-temp-message "Building, to find the intervals..."
                      (heddle-jump--places
                       (alist-get 'intervals (apply #'heddle-project-ask "build"
                                                    (and variant (list "--" variant))))))
                  (user-error (unless timed (signal (car failure) (cdr failure)))
                              (message "%s; these places are those of the newest runs"
                                       (error-message-string failure))
                              nil)))
         (files (append (mapcar #'cadr (append built timed)) (heddle-jump--visited-files)))
         (regions (seq-mapcat #'heddle-jump--regions (delete-dups files))))
    (heddle-jump--label
     (append (or built (seq-remove (lambda (place) (assoc (car place) regions)) timed))
             regions))))

;;;###autoload
(defun heddle-jump (file line)
  "Go to an interval, which is in FILE at LINE, by its name.
With a prefix argument, ask whose intervals to offer; else they are the
reference variant's.  \\[xref-pop-marker-stack] comes back."
  (interactive
   (let ((places (heddle-jump-intervals (and current-prefix-arg (heddle-build-read-variant)))))
     (cdr (assoc (heddle-project-choose "Interval" (mapcar #'car places) nil 'heddle-jump-history)
                 places))))
  (let ((path (heddle-project-file file)))
    (unless (file-exists-p path)
      (user-error "%s is not on disk; the profile opens its recorded text" file))
    (xref-push-marker-stack)
    (find-file path))
  (widen)
  (goto-char (point-min))
  (forward-line (1- line))
  (back-to-indentation))

(provide 'heddle-jump)

;;; heddle-jump.el ends here
