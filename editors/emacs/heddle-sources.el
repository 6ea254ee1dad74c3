;;; heddle-sources.el --- An interval in each variant's source  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; A variant's window has the project's own file if that is still what was
;; timed, and else the text that the lab recorded.  Several windows may show
;; one file, so titles and remarks belong to windows, and not to buffers.

;;; Code:

(require 'heddle-project)

(defface heddle-interval '((t :inherit secondary-selection :extend t))
  "The face of an interval's lines."
  :group 'heddle)

(defconst heddle-sources--least-width 20
  "The columns that a source needs to be of any use.")

(defvar heddle-sources--overlays nil
  "The marks of the last comparison.")

(defun heddle-sources--text (file)
  "Return the text that a visit to FILE would show, or nil if it has none."
  (if-let ((visitor (find-buffer-visiting file)))
      (with-current-buffer visitor
        (save-restriction
          (widen)
          (buffer-substring-no-properties (point-min) (point-max))))
    (and (file-readable-p file)
         (with-temp-buffer
           (insert-file-contents file)
           (buffer-string)))))

(defun heddle-sources--recorded (variant file text)
  "Return a read-only buffer with TEXT, which VARIANT had for FILE."
  (let ((root (heddle-project-root))
        (mode (assoc-default file auto-mode-alist #'string-match-p))
        (inhibit-read-only t))
    (with-current-buffer (get-buffer-create (format "*%s in %s*" file variant))
      (setq default-directory root)
      (buffer-disable-undo)
      (erase-buffer)
      (insert text)
      (if (functionp mode) (funcall mode) (c-mode))
      (set-buffer-modified-p nil)
      (setq buffer-read-only t)
      (current-buffer))))

(defun heddle-sources--buffer (cell)
  "Return a buffer with the source that CELL was built from, or nil."
  (let-alist cell
    (when .file
      (let* ((path (heddle-project-file .file))
             (own (heddle-sources--text path))
             (timed (and .source (replace-regexp-in-string "\\`\ufeff\\|\r$" "" .source t t))))
        (cond ((and timed (not (equal timed own)))
               (heddle-sources--recorded .variant .file timed))
              (own (find-file-noselect path)))))))

(defun heddle-sources--line-start (line)
  "Return the start of LINE."
  (save-excursion
    (goto-char (point-min))
    (line-beginning-position line)))

(defun heddle-sources--overlay (window start end &rest properties)
  "In WINDOW alone, give the text from START to END some PROPERTIES."
  (let ((overlay (make-overlay start end)))
    (overlay-put overlay 'window window)
    (while properties
      (overlay-put overlay (pop properties) (pop properties)))
    (push overlay heddle-sources--overlays)))

(defun heddle-sources--mark (window cell)
  "In WINDOW, mark the lines of CELL's interval, and put the remarks above theirs."
  (let-alist cell
    (heddle-sources--overlay window (heddle-sources--line-start .line)
                             (heddle-sources--line-start (1+ (or .end_line .line)))
                             'face 'heddle-interval)
    (dolist (remark .remarks)
      (let-alist remark
        (let ((start (heddle-sources--line-start .line)))
          (heddle-sources--overlay
           window start start
           'before-string (propertize (concat "» " .text "\n")
                                      'face (if .vectorized 'success 'shadow))))))))

(defun heddle-sources--header ()
  "Return this window's title while it has its source, and else the usual line."
  (pcase (window-parameter nil 'heddle-source)
    ((and `(,buffer . ,title) (guard (eq buffer (current-buffer))))
     (heddle-project-literal title))
    (_ (or header-line-format "%b"))))

(defun heddle-sources--show (window cell buffer)
  "Have WINDOW show the interval of CELL in BUFFER."
  (set-window-buffer window buffer)
  (with-current-buffer buffer
    (widen)
    (let-alist cell
      (set-window-parameter window 'heddle-source
                            (cons buffer (format "%s: %s%s" .variant .file
                                                 (if buffer-file-name "" ", as recorded"))))
      (set-window-parameter window 'header-line-format '(:eval (heddle-sources--header)))
      (heddle-sources--mark window cell)
      (set-window-start window (heddle-sources--line-start (1- .line)))
      (set-window-point window (heddle-sources--line-start .line)))))

(defun heddle-sources-clear ()
  "Remove the overlays and the windows of the last comparison."
  (mapc #'delete-overlay heddle-sources--overlays)
  (setq heddle-sources--overlays nil)
  (dolist (window (window-list))
    (when (and (window-parameter window 'heddle-source) (not (eq window (selected-window))))
      (delete-window window))))

(defun heddle-sources-show (cells)
  "Show the source of each of CELLS, side by side below the selected window."
  (let* ((sources (seq-filter #'cdr (seq-mapn #'cons cells (mapcar #'heddle-sources--buffer cells))))
         (shown (seq-take sources (max 1 (/ (frame-width) heddle-sources--least-width)))))
    (unless sources
      (user-error "This interval has no place in the source"))
    (heddle-sources-clear)
    (delete-other-windows)
    (let ((window (split-window nil (max window-min-height (/ (window-total-height) 3))))
          (left (length shown)))
      (pcase-dolist (`(,cell . ,buffer) shown)
        (let ((next (and (> left 1)
                         (split-window window (/ (window-total-width window) left) 'right))))
          (heddle-sources--show window cell buffer)
          (setq window next
                left (1- left)))))
    (when (nthcdr (length shown) sources)
      (message "The frame has room for %d of %d variants" (length shown) (length sources)))))

(provide 'heddle-sources)

;;; heddle-sources.el ends here
