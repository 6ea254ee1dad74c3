;;; heddle-profile.el --- A sortable table of intervals against variants  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Shows one sheet of `heddle lab report' at a time: that of one dataset, host
;; and number of workers.

;;; Code:

(require 'heddle-figures)
(require 'heddle-project)
(require 'heddle-runs)
(require 'heddle-sources)
(require 'tabulated-list)

(declare-function heddle-sweep "heddle-build")
(autoload 'heddle-sweep "heddle-build" nil t)

(defvar-local heddle-profile--report nil
  "The lab's answer, with every sheet.")

(defvar-local heddle-profile--template nil
  "The name of the saved report that was chosen, or nil.")

(defvar-local heddle-profile--sheet nil
  "Any row of the sheet that is shown.")

(defvar-local heddle-profile--variants nil
  "For each column that belongs to a variant, (HEADING . VARIANT).")

(defvar heddle-profile-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd "RET") #'heddle-profile-runs)
    (define-key map "o" #'heddle-profile-sources)
    (define-key map "v" #'heddle-profile-source)
    (define-key map "d" #'heddle-profile-choose-dataset)
    (define-key map "w" #'heddle-profile-choose-workers)
    (define-key map "m" #'heddle-profile-choose-host)
    (define-key map "t" #'heddle-profile-choose-report)
    (define-key map "r" #'heddle-sweep)
    (define-key map "q" #'heddle-profile-quit)
    map)
  "The keymap of `heddle-profile-mode'.")

(define-derived-mode heddle-profile-mode tabulated-list-mode "Heddle-Profile"
  "Intervals against variants.

\\{heddle-profile-mode-map}"
  ;; In a header line, a % in a variant's name would not stay text.
  (setq-local tabulated-list-use-header-line nil)
  (setq-local tabulated-list-printer #'heddle-profile--print-entry)
  (setq-local revert-buffer-function (lambda (&rest _) (heddle-profile--load))))

;;;; The table

(defun heddle-profile--alike (row rows &rest keys)
  "Return those of ROWS that agree with ROW on KEYS."
  (seq-filter (lambda (other)
                (seq-every-p (lambda (key) (equal (alist-get key row) (alist-get key other))) keys))
              rows))

(defun heddle-profile--sheet-of (row rows)
  "Return those of ROWS that are on the same sheet as ROW."
  (heddle-profile--alike row rows 'dataset 'host 'workers))

(defun heddle-profile--rows ()
  "Return the rows of the sheet that is shown."
  (heddle-profile--sheet-of heddle-profile--sheet (alist-get 'rows heddle-profile--report)))

(defun heddle-profile--of-variant (variant rows)
  "Return those of ROWS that belong to VARIANT."
  (heddle-profile--alike `((variant . ,variant)) rows 'variant))

(defun heddle-profile--variant-columns (variant rows)
  "Return the columns for VARIANT, given the sheet's ROWS.
A column is (HEADING VARIANT RIGHT-ALIGNED FILL).  From one interval's
rows, FILL makes (TEXT . VALUE), where the value is a number or nil."
  (when-let ((own (car (heddle-profile--of-variant variant rows))))
    (let ((fill (lambda (word key)
                  (lambda (line)
                    (let ((row (car (heddle-profile--of-variant variant line))))
                      ;; A wrong variant must not sort as the fastest.
                      (cons (funcall word row)
                            (and (not (heddle-figures-faulty-p row)) (alist-get key row)))))))
          (reference (alist-get 'reference own)))
      (cons (list variant variant t (funcall fill #'heddle-figures-time 'seconds))
            (and (or reference (heddle-figures-faulty-p own))
                 (list (list (if reference (concat "vs " reference) "state") variant nil
                             (funcall fill #'heddle-figures-verdict 'ratio))))))))

(defun heddle-profile--derived-column (column)
  "Return the column for a COLUMN that a saved report derives."
  (let ((name (alist-get 'name column)))
    (list name nil t
          (lambda (line)
            (let ((value (alist-get (intern name) (alist-get 'derived (car line)))))
              (cons (heddle-figures-number value) value))))))

(defun heddle-profile--columns (rows)
  "Return the columns for a sheet's ROWS, with headings that all differ."
  (let-alist heddle-profile--report
    (let (taken)
      (mapcar (pcase-lambda (`(,heading . ,rest))
                ;; Tabulated List mode knows a column by its heading alone.
                (while (member heading taken)
                  (setq heading (concat heading " ")))
                (push heading taken)
                (cons heading rest))
              `(("interval" nil nil ,(lambda (line) (list (alist-get 'interval (car line)))))
                ,@(seq-mapcat (lambda (name) (heddle-profile--variant-columns name rows)) .variants)
                ,@(mapcar #'heddle-profile--derived-column .columns))))))

(defun heddle-profile--entry (interval rows columns)
  "Return the entry for INTERVAL, with COLUMNS filled from its ROWS."
  (let ((boxes (mapcar (lambda (column) (funcall (nth 3 column) rows)) columns)))
    (list interval
          (vconcat (mapcar (pcase-lambda (`(,text . ,value))
                             (propertize text 'heddle-value value))
                           boxes)))))

(defun heddle-profile--sorter (index)
  "Return the order of column INDEX.
Whichever way it goes, the total comes first and empty cells come last."
  (lambda (a b)
    (let* ((value (lambda (entry) (get-text-property 0 'heddle-value (aref (cadr entry) index))))
           (x (funcall value a))
           (y (funcall value b))
           (rank (lambda (entry number) (cond ((equal (car entry) "total") 0) (number 1) (t 2))))
           (lead (- (funcall rank b y) (funcall rank a x))))
      (cond ((/= lead 0) (if (cdr tabulated-list-sort-key) (< lead 0) (> lead 0)))
            ((and x y) (< x y))
            (t (string-version-lessp (car a) (car b)))))))

(defun heddle-profile--format (column index)
  "Return the element of `tabulated-list-format' for COLUMN, which is at INDEX."
  (list (car column)
        ;; The heading needs room for the arrow that shows the order.
        (seq-reduce (lambda (width entry) (max width (string-width (aref (cadr entry) index))))
                    tabulated-list-entries (+ 2 (string-width (car column))))
        (heddle-profile--sorter index)
        :right-align (nth 2 column) :pad-right 2))

(defun heddle-profile--notes ()
  "Return the lines that go below the table."
  (let ((rows (heddle-profile--rows))
        (lead (lambda (word face texts)
                (mapcar (lambda (text) (concat (propertize word 'face face) " " text)) texts))))
    (let-alist heddle-profile--report
      (append (delete-dups (remq nil (mapcar #'heddle-figures-fault rows)))
              (funcall lead "regression:" 'error .regressions)
              (funcall lead "warning:" 'warning .warnings)
              (mapcar (lambda (column) (let-alist column (concat .name " = " .formula))) .columns)
              (heddle-figures-legend rows)))))

(defun heddle-profile--print-entry (interval boxes)
  "Print the BOXES of INTERVAL, and after the last one the notes.
Sorting prints the table anew, and has no hook."
  (tabulated-list-print-entry interval boxes)
  (when (equal interval (caar (last tabulated-list-entries)))
    (insert "\n" (string-join (heddle-profile--notes) "\n") "\n")))

(defun heddle-profile--title (rows)
  "Return the title of the sheet that has ROWS."
  (let ((sweeps (sort (delete-dups (mapcar (lambda (row) (alist-get 'sweep row)) rows)) #'<)))
    (format "%s; sweep%s %s%s" (heddle-figures-sheet (car rows)) (if (cdr sweeps) "s" "")
            (mapconcat #'number-to-string sweeps ", ")
            (if heddle-profile--template (concat "; report " heddle-profile--template) ""))))

(defun heddle-profile--draw ()
  "Show the chosen sheet, in the order and at the place that the user had."
  (let* ((rows (heddle-profile--rows))
         (columns (heddle-profile--columns rows))
         (intervals (delete-dups (mapcar (lambda (row) (alist-get 'interval row)) rows)))
         (lines (seq-group-by (lambda (row) (alist-get 'interval row)) rows)))
    (setq heddle-profile--variants
          (mapcar (lambda (column) (cons (car column) (cadr column))) columns)
          tabulated-list-entries
          (mapcar (lambda (name) (heddle-profile--entry name (cdr (assoc name lines)) columns))
                  intervals)
          tabulated-list-format (vconcat (seq-map-indexed #'heddle-profile--format columns))
          header-line-format (heddle-project-literal (heddle-profile--title rows)))
    (unless (assoc (car tabulated-list-sort-key) columns)
      (setq tabulated-list-sort-key nil))
    ;; It would hold the old entries, and so break "sort as at first".
    (kill-local-variable 'tabulated-list--original-order)
    (tabulated-list-init-header)
    (tabulated-list-print t)))

(defun heddle-profile--load (&optional newest)
  "Ask for the report and show it.
Keep to the same sheet, unless NEWEST is non-nil and another has newer runs."
  (let* ((report (apply #'heddle-project-ask "report"
                        (and heddle-profile--template
                             (list (concat "--template=" heddle-profile--template)))))
         (rows (or (alist-get 'rows report)
                   (user-error "There are no results to show; `heddle-sweep' makes some")))
         (last (apply #'max (mapcar (lambda (row) (alist-get 'sweep row)) rows)))
         (fresh (heddle-profile--alike `((sweep . ,last)) rows 'sweep)))
    (setq heddle-profile--report report
          heddle-profile--sheet
          (car (or (heddle-profile--sheet-of heddle-profile--sheet (if newest fresh rows)) fresh)))
    (heddle-profile--draw)))

(defun heddle-profile-noselect (&optional newest)
  "Return this project's profile buffer, brought up to date.
If NEWEST is non-nil, it has a sheet of the last sweep."
  (let ((root (heddle-project-root)))
    (with-current-buffer (get-buffer-create (heddle-project-buffer-name "profile"))
      (unless (derived-mode-p 'heddle-profile-mode)
        (setq default-directory root)
        (heddle-profile-mode))
      (unwind-protect (progn (heddle-profile--load newest) (current-buffer))
        (unless heddle-profile--report
          (kill-buffer))))))

;;;###autoload
(defun heddle-profile ()
  "Show the newest timings, as a table of intervals against variants."
  (interactive)
  (pop-to-buffer (heddle-profile-noselect)))

;;;; Choices

(defun heddle-profile--choose (key what)
  "Ask for WHAT, the KEY of a row, and show the nearest sheet that has it."
  (let* ((spell (lambda (row) (format "%s" (alist-get key row))))
         (all (alist-get 'rows heddle-profile--report))
         (choice (heddle-project-choose what (delete-dups (mapcar spell all))
                                        (funcall spell heddle-profile--sheet)))
         (rows (seq-filter (lambda (row) (equal (funcall spell row) choice)) all)))
    (dolist (other '(host dataset workers))
      (setq rows (or (heddle-profile--alike heddle-profile--sheet rows other) rows)))
    (setq heddle-profile--sheet (car rows))
    (heddle-profile--draw)))

(defun heddle-profile-choose-dataset ()
  "Show the timings on another dataset."
  (interactive)
  (heddle-profile--choose 'dataset "Dataset"))

(defun heddle-profile-choose-workers ()
  "Show the timings with another number of workers."
  (interactive)
  (heddle-profile--choose 'workers "Workers"))

(defun heddle-profile-choose-host ()
  "Show the timings on another host."
  (interactive)
  (heddle-profile--choose 'host "Host"))

(defun heddle-profile-choose-report (name)
  "Show the saved report NAME, from heddle.yaml, or the usual one if it is nil."
  (interactive
   (let ((name (completing-read "Saved report (default the usual one): "
                                (alist-get 'reports (heddle-project-ask "list")) nil t)))
     (list (and (not (equal name "")) name))))
  ;; A report that the lab refuses must not stay chosen.
  (let ((heddle-profile--template name))
    (setq tabulated-list-sort-key nil)
    (heddle-profile--load))
  (setq heddle-profile--template name))

;;;; Behind a cell

(defun heddle-profile--line-at-point ()
  "Return the rows of the interval at point, one for each variant."
  (heddle-profile--alike
   `((interval . ,(or (tabulated-list-get-id) (user-error "There is no interval on this line"))))
   (heddle-profile--rows) 'interval))

(defun heddle-profile--cell-at-point ()
  "Return the row at point in a list, or its line outside a variant's columns."
  (let* ((line (heddle-profile--line-at-point))
         (heading (get-text-property (if (eolp) (1- (point)) (point)) 'tabulated-list-column-name))
         (variant (cdr (assoc heading heddle-profile--variants))))
    (cond ((not variant) line)
          ((heddle-profile--of-variant variant line))
          (t (user-error "%s has no runs of this interval" variant)))))

(defun heddle-profile-runs ()
  "Show each run of the cell at point, or of its line outside a variant."
  (interactive)
  (heddle-runs-show (heddle-profile--cell-at-point)))

(defun heddle-profile-sources ()
  "Show the interval at point in each variant's source, side by side."
  (interactive)
  (heddle-sources-show (mapcar #'heddle-runs-fetch (heddle-profile--line-at-point))))

(defun heddle-profile-source ()
  "Show the interval at point in the source of the variant at point."
  (interactive)
  (heddle-sources-show (list (heddle-runs-fetch (car (heddle-profile--cell-at-point))))))

(defun heddle-profile-quit ()
  "Put the profile away, with the sources that it opened."
  (interactive)
  (heddle-sources-clear)
  (quit-window))

(provide 'heddle-profile)

;;; heddle-profile.el ends here
