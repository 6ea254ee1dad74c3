;;; heddle-statements.el --- Widen a stretch of C to whole statements  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Finds where a call can go before and after a stretch of C, so that the
;; program means the same and every path that makes one call makes the other.
;; It reads by the syntax table alone, and so works in any major mode for C.

;;; Code:

(require 'seq)

(defconst heddle-statements--word "[[:alpha:]_][[:alnum:]_]*"
  "An identifier or a keyword.")

(defconst heddle-statements--label
  (concat "\\(?:\\(case\\_>\\(?:[^:;']\\|::\\|'\\(?:[^\\']\\|\\\\.\\)+'\\)+\\|default\\)\\|"
          heddle-statements--word "\\)[ \t]*:[^:]")
  "A label and the character after it.  Group 1 matches if it is a switch's.")

(defvar heddle-statements--jumps nil
  "The ways in and out of the statements just read, each as (POSITION . WHAT).")

(defun heddle-statements--skip-space ()
  "Move over white space and comments."
  (forward-comment (buffer-size)))

(defun heddle-statements--skip-directive ()
  "Move to the end of this preprocessor directive."
  (end-of-line)
  (while (and (eq (char-before) ?\\) (not (eobp)))
    (end-of-line 2))
  (let ((state (syntax-ppss)))
    (when (nth 4 state)
      (goto-char (nth 8 state))
      (forward-comment 1))))

(defun heddle-statements--take (regexp)
  "If REGEXP comes next, move past it and return non-nil."
  (let ((start (point)))
    (heddle-statements--skip-space)
    (if (looking-at regexp)
        (goto-char (match-end 0))
      (goto-char start)
      nil)))

(defun heddle-statements--note (what)
  "Note that WHAT, which is here, leads into or out of the statements."
  (push (cons (point) what) heddle-statements--jumps))

(defun heddle-statements--skip-simple ()
  "Move past the semicolon that ends an expression or a declaration."
  (while (not (or (heddle-statements--take ";")
                  (save-excursion (heddle-statements--take "}\\|\\'"))))
    (heddle-statements--skip-space)
    (if (looking-at "[[({\"']") (forward-sexp) (forward-char))))

(defun heddle-statements--skip-block (inside)
  "Move past the rest of a block, which is INSIDE those kinds of statement."
  (while (not (heddle-statements--take "}\\|\\'"))
    (heddle-statements--skip-item inside)))

(defun heddle-statements--skip-body (inside)
  "Move past a statement with all that leads up to it, INSIDE those kinds."
  (while (heddle-statements--skip-item inside)))

(defun heddle-statements--macro-head-p ()
  "Return non-nil if a word and parentheses lead to a statement, as cilk_for does."
  (save-excursion
    (and (heddle-statements--take heddle-statements--word)
         (heddle-statements--take "(")
         (progn (up-list)
                (heddle-statements--take "[{#[:alpha:]_]")))))

(defun heddle-statements--skip-statement (inside)
  "Move past a statement, which is INSIDE those kinds: `loop' and `switch'."
  (cond ((heddle-statements--take "{") (heddle-statements--skip-block inside))
        ((heddle-statements--take "if\\_>\\(?:[ \t]+constexpr\\_>\\)?")
         (forward-sexp)
         (heddle-statements--skip-body inside)
         (when (heddle-statements--take "else\\_>")
           (heddle-statements--skip-body inside)))
        ((heddle-statements--take "switch\\_>")
         (forward-sexp)
         (heddle-statements--skip-body (cons 'switch inside)))
        ((heddle-statements--take "do\\_>")
         (heddle-statements--skip-body (cons 'loop inside))
         (heddle-statements--skip-simple))
        ((heddle-statements--take "\\(?:cilk\\|_Cilk\\)_scope\\_>")
         (heddle-statements--skip-body inside))
        ((looking-at "\\(?:return\\|goto\\|break\\|continue\\)\\_>")
         (let ((word (match-string-no-properties 0)))
           (unless (pcase word ("break" inside) ("continue" (memq 'loop inside)))
             (heddle-statements--note word)))
         (heddle-statements--skip-simple))
        ((or (looking-at "\\(?:for\\|while\\)\\_>") (heddle-statements--macro-head-p))
         (heddle-statements--take heddle-statements--word)
         (forward-sexp)
         (heddle-statements--skip-body (cons 'loop inside)))
        (t (heddle-statements--skip-simple))))

(defun heddle-statements--skip-item (inside)
  "Move past one item of a block, which is INSIDE those kinds of statement.
Return `label' or `directive' for those, and nil for a statement.  A
pragma is part of the statement that follows it."
  (heddle-statements--skip-space)
  (cond ((looking-at "#[ \t]*pragma[ \t]+omp[ \t]+section\\_>")
         (heddle-statements--skip-directive)
         'label)
        ((looking-at "#[ \t]*pragma\\_>")
         (heddle-statements--skip-directive)
         (unless (save-excursion (heddle-statements--take "}"))
           (heddle-statements--skip-body inside)))
        ((looking-at "#")
         (heddle-statements--skip-directive)
         'directive)
        ((looking-at heddle-statements--label)
         (unless (and (match-beginning 1) (memq 'switch inside))
           (heddle-statements--note "label"))
         (goto-char (1- (match-end 0)))
         'label)
        (t (heddle-statements--skip-statement inside)
           nil)))

(defun heddle-statements--skip-back ()
  "Move back over white space, comments and directives."
  (while (progn (forward-comment (- (buffer-size)))
                (and (not (bobp))
                     (save-excursion (beginning-of-line) (looking-at "[ \t]*#"))))
    (beginning-of-line)))

(defun heddle-statements--after-p (regexp)
  "Return non-nil if the code before point ends with REGEXP."
  (heddle-statements--skip-back)
  (looking-back regexp (line-beginning-position)))

(defun heddle-statements--block-p (open)
  "Return non-nil if the bracket at OPEN is a block's, and not data's or a type's."
  (save-excursion
    (let ((outer (nth 1 (syntax-ppss open))))
      (goto-char open)
      (cond ((not (eq (char-after) ?{)) nil)
            ((heddle-statements--after-p ")")
             ;; An operator comes before the type of a compound literal.
             (backward-sexp)
             (and (heddle-statements--after-p "[[:alnum:]_)]")
                  (not (heddle-statements--after-p "\\_<return"))))
            ((heddle-statements--after-p
              "\\_<\\(?:else\\|do\\|cilk_scope\\|_Cilk_scope\\|const\\|noexcept\\)"))
            ((heddle-statements--after-p "[;{}:]")
             (or (not outer) (heddle-statements--block-p outer)))))))

(defun heddle-statements--block (start end)
  "Return the opening brace of the smallest block around START and END."
  (or (seq-find (lambda (open)
                  (and (heddle-statements--block-p open) (< end (scan-lists open 1 0))))
                (reverse (nth 9 (save-excursion (syntax-ppss start)))))
      (user-error "Select statements within one function")))

(defun heddle-statements--overlapping (start end)
  "Return the items of one block that cover START to END.
Each is (KIND FROM TO JUMPS), with no kind for a statement."
  (goto-char (1+ (heddle-statements--block start end)))
  (let (items)
    (while (progn (heddle-statements--skip-space)
                  (and (< (point) end) (not (looking-at "}"))))
      (let* ((heddle-statements--jumps nil)
             (from (point))
             (kind (heddle-statements--skip-item nil)))
        (when (> (point) start)
          (push (list kind from (point) (reverse heddle-statements--jumps)) items))))
    (nreverse items)))

(defun heddle-statements--check-conditionals (start end)
  "Refuse START to END if it has only a part of an #if."
  (goto-char start)
  (let ((depth 0))
    (while (and (>= depth 0) (re-search-forward "^[ \t]*#[ \t]*\\(if\\|el\\|endif\\)" end t))
      (setq depth (pcase (match-string 1)
                    ("if" (1+ depth))
                    ("el" (if (zerop depth) -1 depth))
                    (_ (1- depth)))))
    (unless (zerop depth)
      (user-error "The region cuts through an #if"))))

(defun heddle-statements--check-jumps (items)
  "Refuse ITEMS if control can pass one end of them without the other."
  (pcase (car (seq-mapcat (lambda (item) (nth 3 item)) items))
    (`(,position . ,what)
     (user-error "The %s on line %d would skip one of the region's markers"
                 what (line-number-at-pos position)))))

(defun heddle-statements-around (start end)
  "Return (FROM . TO), the whole statements that cover START to END.
Signal a `user-error' if calls cannot go before and after them."
  (save-excursion
    (syntax-propertize (point-max))
    (goto-char end)
    (skip-chars-backward " \t\n" start)
    (let* ((parse-sexp-ignore-comments t)
           (case-fold-search nil)
           (items (condition-case nil
                      (heddle-statements--overlapping start (point))
                    (scan-error (user-error "The brackets here do not balance"))))
           (first (car (seq-drop-while #'car items)))
           (last (car (seq-drop-while #'car (reverse items)))))
      (unless first
        (user-error "The region has no statement"))
      (heddle-statements--check-jumps
       (seq-filter (lambda (item) (<= (nth 1 first) (nth 1 item) (nth 1 last))) items))
      ;; A region that has a whole #if may start or end with one of its directives.
      (let ((from (nth 1 first)) (to (nth 2 last)))
        (dolist (item (seq-filter (lambda (item) (eq (car item) 'directive)) items))
          (goto-char (nth 1 item))
          (cond ((looking-at "#[ \t]*if") (setq from (min from (nth 1 item))))
                ((looking-at "#[ \t]*endif") (setq to (max to (nth 2 item))))))
        (heddle-statements--check-conditionals from to)
        (cons from to)))))

(provide 'heddle-statements)

;;; heddle-statements.el ends here
