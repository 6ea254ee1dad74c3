;;; The profile's table, on imported timings, which never vary.  -*- lexical-binding: t -*-

(require 'support)

(with-temp-file "times.csv"
  (insert "variant,interval,dataset,workers,host,seconds\n")
  (dolist (line '("base,total,big,1,here,200" "swapped,total,big,1,here,100"
                  "base,a10,big,1,here,100" "swapped,a10,big,1,here,5"
                  "base,a9,big,1,here,9" "swapped,a9,big,1,here,90"
                  "base,b,big,1,here,0.5" "swapped,b,big,1,here,0.25"
                  "base,lone,big,1,here,20" "interval,lone,big,1,here,1"
                  "base,total,big,2,here,2" "base,total,-5%,2,here,3" "base,total,-5%,8,there,4"))
    (dotimes (_ 8)
      (insert line "\n"))))
(heddle-project-ask "import" "times.csv")

(defun test-open ()
  "Show the sheet with the most intervals, in a new buffer."
  (let ((default-directory test-root))
    (kill-buffer (heddle-profile-noselect))
    (heddle-profile))
  (test-press "d" "big")
  (test-press "w" "1"))

(defun test-order ()
  "Return the intervals, from the top."
  (mapcar (lambda (line) (car (split-string line)))
          (seq-take-while (lambda (line) (not (equal line "")))
                          (cdr (split-string (buffer-string) "\n")))))

(defun test-sort (heading)
  (test-go-to-cell "total" heading)
  (test-press "S")
  (test-order))

(ert-deftest sorts-by-value ()
  (test-open)
  (should (equal (test-sort "base") '("total" "b" "a9" "lone" "a10")))
  (should (equal (test-sort "base") '("total" "a10" "lone" "a9" "b")))
  (should (equal (test-sort "swapped") '("total" "b" "a10" "a9" "lone")))
  (should (equal (test-sort "swapped") '("total" "a9" "a10" "b" "lone")))
  (should (equal (test-sort "vs base") '("total" "a10" "b" "a9" "lone")))
  (should (equal (test-sort "interval") '("total" "a9" "a10" "b" "lone")))
  (test-press "g")
  (should (equal (test-order) '("total" "a9" "a10" "b" "lone")))
  (should (= 1 (how-many "Times are medians" (point-min))))
  (test-go-to-cell "a10" "interval")
  (should (string-match-p "\\`a10 +100 s +±0% +5.00 s +±0% +20.0× faster" (test-line))))

(ert-deftest shows-a-saved-report ()
  (test-open)
  (test-press "t" "-50%")
  (should (equal header-line-format "big on here, 1 worker; sweep 1; report -50%%"))
  (should (equal (test-sort "gain") '("total" "a9" "b" "a10" "lone")))
  (should (test-refusal #'heddle-profile-choose-report "gone"))
  (test-press "g")
  (test-find "gain = base / swapped")
  (test-press "t" "")
  (should-error (test-find "gain")))

(ert-deftest chooses-the-nearest-sheet ()
  (test-open)
  (test-press "w" "2")
  (should (equal header-line-format "big on here, 2 workers; sweep 1"))
  (test-press "d" "-5%")
  (should (equal header-line-format "-5%% on here, 2 workers; sweep 1"))
  (test-press "m" "there")
  (should (equal header-line-format "-5%% on there, 8 workers; sweep 1"))
  (test-go-to-cell "total" "base")
  (with-current-buffer (test-press "RET")
    (should (= 8 (how-many " 4\\.000000000 ")))))
