;;; heddle-figures.el --- Word and mark the figures of a report  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; The words are those of `heddle lab report'.  A "row" is one of its JSON's:
;; an interval in one variant.

;;; Code:

(require 'heddle-project)

(defface heddle-best '((t :inherit bold))
  "The face of the time that is clearly the best."
  :group 'heddle)

(defface heddle-faster '((t :inherit success :weight normal))
  "The face of a clear gain."
  :group 'heddle)

(defface heddle-slower '((t :inherit warning :weight normal))
  "The face of a clear loss."
  :group 'heddle)

(defun heddle-figures-number (number)
  "Return NUMBER with three significant digits, or a dash if it is nil."
  (cond ((null number) "-")
        ((>= (abs number) 99.95) (format "%.0f" number))
        (t (format "%#.3g" number))))

(defun heddle-figures-seconds (seconds)
  "Return SECONDS in a unit that suits, or a dash if it is nil."
  (pcase (and seconds (seq-find (lambda (unit) (>= (* seconds (car unit)) 0.9995))
                                '((1 . "s") (1e3 . "ms") (1e6 . "µs"))
                                '(1e9 . "ns")))
    (`(,scale . ,unit) (concat (heddle-figures-number (* seconds scale)) " " unit))
    (_ "-")))

(defun heddle-figures-faulty-p (row)
  "Return non-nil if the variant of ROW is wrong, or failed."
  (member (alist-get 'state row) '("wrong" "failed")))

(defun heddle-figures--spread (row)
  "Return half of ROW's interval of confidence, as a share of its median."
  (let-alist row
    (if (and .low .high (> .runs 1) (> .seconds 0))
        (let ((percent (ceiling (* 50 (/ (- .high .low) (float .seconds))))))
          (if (> percent 99) "±>99%" (format "±%d%%" percent)))
      "")))

(defun heddle-figures-time (row)
  "Return the median of ROW, which may be nil, with its spread and any flag."
  (let-alist row
    (propertize (if .seconds
                    (format "%s%s %5s" (if .short "!" "") (heddle-figures-seconds .seconds)
                            (heddle-figures--spread row))
                  (format "%s %5s" (if .short "too short" "-") ""))
                'face (cond ((or .short (not .seconds) (heddle-figures-faulty-p row)) 'shadow)
                            (.best 'heddle-best)))))

(defun heddle-figures-verdict (row)
  "Return how ROW, which may be nil, compares with its reference."
  (let-alist row
    (cond ((heddle-figures-faulty-p row) (propertize .state 'face 'error 'help-echo .message))
          ((and (member .verdict '("faster" "slower")) .ratio (> .ratio 0))
           (propertize (format "%s× %s" (heddle-figures-number (max .ratio (/ 1.0 .ratio)))
                               .verdict)
                       'face (cond (.short 'shadow)
                                   ((< .ratio 1) 'heddle-faster)
                                   (t 'heddle-slower))))
          (t (propertize (cond (.unmatched "≠")
                               ((equal .verdict "no clear difference") "~")
                               (t (or .verdict "")))
                         'face 'shadow)))))

(defun heddle-figures-fault (row)
  "Return a line on why the variant of ROW is wrong or failed, or nil."
  (let-alist row
    (and (heddle-figures-faulty-p row)
         (propertize (format "%s %s: %s" .variant (if (equal .state "wrong") "is wrong" "failed")
                             .message)
                     'face 'error))))

(defun heddle-figures-legend (rows)
  "Return lines that explain the figures of ROWS, and each flag among them."
  (let ((has (lambda (key value) (seq-some (lambda (row) (equal (alist-get key row) value)) rows))))
    (mapcar (lambda (line) (propertize line 'face 'shadow))
            (remq nil
                  (list "Times are medians, with 95% confidence; ratios have 99%."
                        (and (funcall has 'verdict "no clear difference") "~ no clear difference")
                        (and (funcall has 'short t)
                             "! too short to time honestly; try a larger dataset")
                        (and (funcall has 'unmatched t)
                             "≠ its function has other loops than the reference's"))))))

(defun heddle-figures-sheet (row)
  "Return the title of the sheet that ROW is on."
  (let-alist row
    (format "%s on %s, %d worker%s" .dataset .host .workers (if (eql .workers 1) "" "s"))))

(provide 'heddle-figures)

;;; heddle-figures.el ends here
