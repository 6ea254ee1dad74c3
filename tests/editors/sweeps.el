;;; A real sweep, and what is behind its cells.  -*- lexical-binding: t -*-

;; Nothing here depends on a time.

(require 'support)

(defun test-sources (interval)
  "Open INTERVAL, and return (TITLE READ-ONLY LINE) for each window, from the left."
  (pop-to-buffer (heddle-profile-noselect))
  (test-go-to-cell interval "interval")
  (test-press "o")
  (mapcar (lambda (window)
            (with-selected-window window
              (list (heddle-sources--header) buffer-read-only (test-line))))
          (cdr (window-list))))

(defun test-runs (interval variant)
  "Return the text that tells of VARIANT's runs of INTERVAL."
  (pop-to-buffer (heddle-profile-noselect))
  (test-go-to-cell interval variant)
  (with-current-buffer (test-press "RET")
    (buffer-string)))

(defun test-check-table ()
  (should (get-buffer-window (heddle-project-buffer-name "sweep")))
  (should (get-buffer-window (heddle-project-buffer-name "profile")))
  (with-current-buffer (heddle-project-buffer-name "profile")
    (dolist (text (list test-odd-variant test-odd-interval "=wrong is wrong: " "crash failed: "
                        "warning: " "! too short"))
      (test-find text))
    (test-go-to-cell "total" "interval")
    (should (string-match-p " wrong .* failed\\'" (test-line)))))

(defun test-check-runs ()
  (let ((runs (test-runs test-odd-interval test-odd-variant)))
    (should (string-prefix-p (format "%s in %s: " test-odd-interval test-odd-variant) runs))
    (should (string-match-p "^flags .*-O1" runs))
    (should (= 2 (seq-count (apply-partially #'equal "ok") (split-string runs)))))
  (should (string-match-p "crash failed: .*status 1" (test-runs "total" "crash"))))

(defun test-check-sources ()
  (pcase-let ((`(,base ,composed ,swapped ,wrong) (test-sources "fill/loop1")))
    (should (equal base '("base: main.c" nil "for (int i = 0; i < 64; i++)")))
    (should (equal composed
                   '("-it's \"5%%\", $x: tuned/fill.c" nil "for (int j = 0; j < 64; j++)")))
    (should (equal (butlast swapped) '("swapped: main.c, as recorded" t)))
    (should-not (equal (nth 2 swapped) (nth 2 base)))
    (should (equal (car wrong) "=wrong: main.c")))
  (test-visit "main.c")
  (goto-char (point-min))
  (insert "// Not yet saved.\n")
  (should (equal (mapcar #'cdr (test-sources "main/loop1"))
                 (make-list 4 '(t "for (int i = 0; i < 64; i += STEP)"))))
  (should (string-match-p "no place" (test-refusal #'test-sources "total")))
  (test-press "q")
  (should-not (seq-some (lambda (window) (window-parameter window 'heddle-source)) (window-list))))

(ert-deftest sweeps-and-opens-cells ()
  (test-mark-call)
  (test-finish (test-answer #'heddle-sweep))
  (test-check-table)
  (test-check-runs)
  (test-check-sources)
  (test-visit "main.c")
  (let ((current-prefix-arg '(4)))
    (test-finish (test-answer #'heddle-sweep test-odd-variant "" "--workers 3 --runs 1")))
  (with-current-buffer (heddle-project-buffer-name "profile")
    (should (equal header-line-format "default on local, 3 workers; sweep 2"))))
