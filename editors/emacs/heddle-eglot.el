;;; heddle-eglot.el --- Heddle's language server, through Eglot  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Has Eglot run `heddle lsp', and keeps the status that it sends.

;;; Code:

(require 'eglot)
(require 'heddle-project)

(defcustom heddle-threshold 1
  "The percentage of the work over which a site has its figures shown."
  :type 'number
  :group 'heddle)

(defclass heddle-server (eglot-lsp-server)
  ((status :initform nil :accessor heddle-eglot--status)
   (root :initform nil :accessor heddle-eglot--root)
   (tools :initform nil :accessor heddle-eglot--tools))
  :documentation "Heddle's language server.")

(cl-defmethod eglot-initialization-options ((_server heddle-server))
  "Pass on the user's settings."
  (list :threshold heddle-threshold))

(cl-defmethod eglot-handle-notification
  ((server heddle-server) (_method (eql heddle/status)) &key text root tools &allow-other-keys)
  "Keep the TEXT of SERVER's status for the mode line, and its ROOT and TOOLS."
  (setf (heddle-eglot--status server) text
        (heddle-eglot--root server) root
        (heddle-eglot--tools server) (mapcar (lambda (tool) (plist-get tool :name)) tools))
  (force-mode-line-update t))

(defun heddle-status ()
  "Return what the tools of this buffer's project are doing, or nil."
  (let ((server (and (eglot-managed-p) (eglot-current-server))))
    (and (cl-typep server 'heddle-server) (heddle-eglot--status server))))

(defun heddle-eglot-lighter ()
  "Return the status as the mode line takes it."
  (if-let ((status (heddle-status)))
      (format " Heddle[%s]" (heddle-project-literal status))
    " Heddle"))

(defun heddle-eglot--project (folder)
  "Return the project of the heddle.yaml above FOLDER, if it is Eglot that asks."
  (when-let ((root (and (bound-and-true-p eglot-lsp-context) (heddle-project-find folder))))
    (cons 'transient root)))

(defun heddle-eglot-ensure ()
  "Make Heddle this buffer's language server, and start it if need be."
  (setq-local eglot-server-programs
              `(((c-mode c++-mode c-ts-mode c++-ts-mode f90-mode fortran-mode)
                 heddle-server ,@heddle-command)))
  (add-hook 'project-find-functions #'heddle-eglot--project nil t)
  (eglot-ensure))

(defun heddle-eglot--server ()
  "Return this buffer's server, which must be Heddle's."
  (unless (heddle-status)
    (user-error "Heddle is not running for this buffer"))
  (eglot-current-server))

(defun heddle-eglot--execute (command &rest arguments)
  "Have the server carry out COMMAND in this project, with ARGUMENTS."
  (let ((server (heddle-eglot--server)))
    (jsonrpc-request server :workspace/executeCommand
                     (list :command command
                           :arguments (apply #'vector (heddle-eglot--root server) arguments)))))

(defun heddle-run-again ()
  "Run the tools again, even if nothing has changed."
  (interactive)
  (heddle-eglot--execute "heddle.runAgain"))

(defun heddle-run-tool (tool)
  "Run TOOL now, even if no save would start it."
  (interactive (list (completing-read "Tool: " (heddle-eglot--tools (heddle-eglot--server)))))
  (heddle-eglot--execute "heddle.runOnce" tool))

(defun heddle-pause ()
  "Stop the tools, and let no save start them."
  (interactive)
  (heddle-eglot--execute "heddle.pause"))

(defun heddle-resume ()
  "Let each save start the tools again."
  (interactive)
  (heddle-eglot--execute "heddle.resume"))

(provide 'heddle-eglot)

;;; heddle-eglot.el ends here
