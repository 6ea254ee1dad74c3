;;; heddle-region.el --- Mark a stretch of C as an interval  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Adds, finds and removes the markers of <heddle.h>.

;;; Code:

(require 'heddle-project)
(require 'heddle-statements)

(defconst heddle-region--longest-name 111
  "The bytes of a name that the lab's timers keep.")

(defconst heddle-region--marker
  (concat "\\_<heddle_region_\\(begin\\|end\\)[ \t]*([ \t]*"
          "\"\\(\\(?:[^\"\\\n]\\|\\\\.\\)*\\)\"[ \t]*)[ \t]*;")
  "A marker.  Group 1 is its kind, and group 2 is its name as C spells it.")

(defconst heddle-region--include "^[ \t]*#[ \t]*include[ \t]*[<\"]heddle\\.h[>\"]"
  "The line that declares the markers.")

(defun heddle-region--search (regexp &optional bound)
  "Move past the next REGEXP before BOUND that is not in a comment or a string."
  (let (case-fold-search found)
    (while (and (not found) (re-search-forward regexp bound t))
      (setq found (not (nth 8 (save-match-data
                                (save-excursion (syntax-ppss (match-beginning 0))))))))
    found))

(defun heddle-region-list ()
  "Return this buffer's marked regions, in order, as (NAME BEGIN END).
BEGIN and END are the bounds of the markers.  END is nil if it is missing."
  (save-excursion
    (goto-char (point-min))
    (let (regions)
      (while (heddle-region--search heddle-region--marker)
        (let ((bounds (cons (match-beginning 0) (match-end 0)))
              (begins (equal (match-string 1) "begin"))
              (name (replace-regexp-in-string "\\\\\\([\\\"'?]\\)" "\\1"
                                              (match-string-no-properties 2) t)))
          (if begins
              (push (list name bounds nil) regions)
            (when-let ((open (seq-find (lambda (region)
                                         (and (equal (car region) name) (not (nth 2 region))))
                                       regions)))
              (setf (nth 2 open) bounds)))))
      (nreverse regions))))

(defun heddle-region--call (kind name)
  "Return the marker of a KIND, \"begin\" or \"end\", for the region NAME."
  (let ((escaped (replace-regexp-in-string "[\\\"]" "\\\\\\&" name t)))
    ;; Two question marks could start a trigraph.
    (while (string-match "\\?\\?" escaped)
      (setq escaped (replace-match "?\\?" t t escaped)))
    (format "heddle_region_%s(\"%s\");" kind escaped)))

(defun heddle-region--check-name (name)
  "Refuse NAME unless a report would show it as it is."
  (cond ((or (string-blank-p name) (string-match-p "[[:cntrl:]\177]" name))
         (user-error "A region needs a name, with no control characters"))
        ((> (string-bytes name) heddle-region--longest-name)
         (user-error "A region's name may have %d bytes" heddle-region--longest-name))
        ((equal name "total")
         (user-error "The interval \"total\" is the whole run; choose another name"))))

(defun heddle-region--indentation (from)
  "Return the indentation of the first line at or after FROM that is no directive."
  (goto-char from)
  (beginning-of-line)
  (re-search-forward "^\\([ \t]*\\)[^ \t\n#]")
  (match-string-no-properties 1))

(defun heddle-region--insert-markers (from to name)
  "Put markers for NAME around FROM and TO, on lines of their own if those are."
  (let ((indentation (heddle-region--indentation from)))
    (goto-char to)
    (if (looking-at "[ \t]*\\(?://.*\\|/\\*\\(?:[^*\n]\\|\\*+[^*/\n]\\)*\\*+/[ \t]*\\)?$")
        (progn (end-of-line) (insert "\n" indentation))
      (insert " "))
    (insert (heddle-region--call "end" name))
    (goto-char from)
    (if (not (looking-back "^[ \t]*" (line-beginning-position)))
        (insert (heddle-region--call "begin" name) " ")
      (beginning-of-line)
      (insert indentation (heddle-region--call "begin" name) "\n"))))

(defun heddle-region--add-include (limit)
  "Include <heddle.h> before LIMIT, after the last #include that always counts."
  (goto-char (point-min))
  (unless (heddle-region--search heddle-region--include limit)
    (goto-char (point-min))
    (forward-comment (buffer-size))
    (let ((place (if (looking-back "^[ \t]*" nil) (line-beginning-position) (point-min)))
          (depth 0))
      (while (heddle-region--search "^[ \t]*#[ \t]*\\(include\\|if\\|endif\\)" limit)
        (pcase (match-string 1)
          ("if" (setq depth (1+ depth)))
          ("endif" (setq depth (1- depth)))
          (_ (let ((state (save-excursion (syntax-ppss (line-end-position)))))
               (when (and (zerop depth) (zerop (car state)))
                 (setq place (if (and (nth 4 state) (not (eq (char-after (1+ (nth 8 state))) ?/)))
                                 (line-beginning-position)
                               (line-beginning-position 2))))))))
      (goto-char place)
      (insert "#include <heddle.h>\n"))))

;;;###autoload
(defun heddle-instrument (start end name)
  "Time the code from START to END as the interval NAME.
The region is widened to whole statements.  It is refused if a jump
leads into it or out of it."
  (interactive
   (progn
     (barf-if-buffer-read-only)
     (unless (use-region-p)
       (user-error "Select the statements to time"))
     ;; A refusal should come before the question.
     (save-restriction
       (widen)
       (heddle-statements-around (region-beginning) (region-end)))
     (list (region-beginning) (region-end) (read-string "Name of the interval: "))))
  (heddle-region--check-name name)
  (save-excursion
    (save-restriction
      (widen)
      (pcase-let* ((`(,from . ,to) (heddle-statements-around start end))
                   (lines (1+ (- (line-number-at-pos to) (line-number-at-pos from))))
                   (widened (or (< from start) (> to end))))
        (atomic-change-group
          (heddle-region--insert-markers from to name)
          (heddle-region--add-include from))
        (message "Marked %d line%s as %s%s" lines (if (= lines 1) "" "s") name
                 (if widened ", widened to whole statements" ""))))))

(defun heddle-region--delete (bounds)
  "Delete what is within BOUNDS, and its line if that has nothing else."
  (goto-char (car bounds))
  (delete-region (car bounds) (cdr bounds))
  (cond ((save-excursion (beginning-of-line) (looking-at "[ \t]*$"))
         (delete-region (line-beginning-position) (line-beginning-position 2)))
        ((eq (char-after) ?\s) (delete-char 1))
        ((eq (char-before) ?\s) (delete-char -1))))

(defun heddle-region--at-point (regions)
  "Return the innermost of REGIONS whose lines have point, or nil."
  (seq-find (pcase-lambda (`(,_name ,begin ,end))
              (and (<= (car begin) (line-end-position))
                   (>= (cdr (or end begin)) (line-beginning-position))))
            (reverse regions)))

;;;###autoload
(defun heddle-uninstrument (name)
  "Remove this buffer's markers for the interval NAME.
The #include goes with the last marker.  The region at point is the default."
  (interactive
   (let ((regions (save-restriction (widen) (heddle-region-list))))
     (barf-if-buffer-read-only)
     (list (heddle-project-choose "Marked region" (delete-dups (mapcar #'car regions))
                                  (car (heddle-region--at-point regions))))))
  (save-excursion
    (save-restriction
      (widen)
      (let ((markers (seq-mapcat (lambda (region)
                                   (and (equal (car region) name) (remq nil (cdr region))))
                                 (heddle-region-list))))
        (unless markers
          (user-error "This buffer has no region %s" name))
        (mapc #'heddle-region--delete (seq-sort-by #'car #'> markers)))
      (goto-char (point-min))
      (when (and (not (save-excursion (heddle-region--search "\\_<heddle_region_")))
                 (heddle-region--search (concat heddle-region--include "[ \t]*$")))
        (heddle-region--delete (cons (match-beginning 0) (match-end 0)))))))

(provide 'heddle-region)

;;; heddle-region.el ends here
